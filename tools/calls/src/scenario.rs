//! Running `scenario.txt`, and then the valid call of every export, into a [`Recording`].
//!
//! The scenario's calls follow one another: `sinew_f.name` is a buffer or a number as the latest
//! call of `sinew_f` left it, and `last.name` as the latest call that had one did. It adds:
//!
//! | Text | Means |
//! |---|---|
//! | `hash()` | the result and the outputs of the call before it go into the digest |
//! | `hash("name")`, `hash("name", n)` | one of its buffers does, or its first `n` elements |
//! | `hash_fields("name", n, "a", "b")` | some fields of those elements do, each as 32 bits |
//! | `repeat(n, a, b)` | the statements `a` and `b`, `n` times |
//! | `print("stage")` | a line of `digest.txt` |

use crate::builder::{Built, Finished, History};
use crate::header::{HEADER, Text};
use crate::memory;
use crate::recording::Recording;
use crate::script::{SCRIPT, Value};

/// What these give depends on the processor, or is an address.
const NOT_PORTABLE: [&str; 2] = ["sinew_code_path", "sinew_status_str"];

struct Player {
    recording: Recording,
    history: History,
}

/// The scenario and every export, for pointers of this many bytes.
pub fn record(pointer_size: usize) -> Recording {
    let mut player = Player { recording: Recording::new(pointer_size), history: Vec::new() };
    SCRIPT.scenario.iter().for_each(|(name, arguments)| player.play(name, arguments));
    for (function, arguments) in SCRIPT.calls.iter().filter(|it| !NOT_PORTABLE.contains(&it.0)) {
        player.history.clear();
        player.play(function, arguments);
        player.play("hash", &[]);
        player.recording.print(function);
    }
    player.recording
}

impl Player {
    fn play(&mut self, name: Text, arguments: &[Value]) {
        match (name, arguments) {
            ("print", [Value::String(stage)]) => self.recording.print(stage),
            ("repeat", [count, statements @ ..]) => {
                for statement in (0..self.count(count)).flat_map(|_| statements) {
                    let Value::Call(name, arguments) = statement else { panic!("{statement:?}") };
                    self.play(name, arguments);
                }
            }
            ("hash", []) => {
                let Finished { built, after } = self.history.last().unwrap();
                self.recording.hash_outputs(&built.call, after);
            }
            ("hash", [Value::String(path), count @ ..]) => {
                let Finished { built, after } = self.history.last().unwrap();
                let index = built.call.find(path).expect(path);
                let block = &built.call.blocks[index];
                let count = count.first().map_or(block.len(), |count| self.count(count));
                self.recording.hash(&built.call, after, index, 0..count * block.width);
            }
            ("hash_fields", [Value::String(path), count, fields @ ..]) => {
                (0..self.count(count)).for_each(|index| self.hash_fields(path, index, fields))
            }
            _ => self.call(name, arguments),
        }
    }

    fn call(&mut self, function: Text, arguments: &[Value]) {
        let built = Built::after(&self.history, function, arguments);
        let after = memory::run(&built.call);
        let is_refused = HEADER.functions[function].result == "sinew_status" && after.result < 0;
        assert!(!is_refused, "{function} returned {}", after.result);
        self.recording.call(&built.call);
        self.history.push(Finished { built, after });
    }

    fn hash_fields(&mut self, path: Text, index: usize, fields: &[Value]) {
        let Finished { built, after } = self.history.last().unwrap();
        for field in fields {
            let Value::String(field) = field else { panic!("{field:?} is not a field's name") };
            let number = built.number(&format!("{path}[{index}].{field}")).expect(field);
            self.recording.hash(&built.call, after, number.place.block, number.span());
            self.recording.hash_zeros(4 - number.size);
        }
    }

    fn count(&self, value: &Value) -> usize {
        crate::builder::bits(&self.history, value, "size_t") as usize
    }
}
