//! From the notation to a call, by the header's types.

use crate::call::{BLANK, Block, Call, Number, Place};
use crate::header::{HEADER, Member, Text};
use crate::memory::{self, After};
use crate::script::{LAST, Mark, SCRIPT, Value};

/// A call, and every number in it, including those that it is only to write.
#[derive(Default)]
pub struct Built {
    pub call: Call,
    pub numbers: Vec<Number>,
}

pub struct Finished {
    pub built: Built,
    pub after: After,
}

/// The calls made so far.
pub type History = Vec<Finished>;

struct Builder<'a> {
    built: Built,
    history: &'a [Finished],
}

impl Built {
    pub fn new(function: Text, arguments: &[Value]) -> Self {
        Self::after(&[], function, arguments)
    }

    /// A call that may take buffers and numbers from earlier ones.
    pub fn after(history: &[Finished], function: Text, arguments: &[Value]) -> Self {
        let unknown = || panic!("{function} is not an export: run `cargo xtask generate`");
        let parameters = HEADER.functions.get(function).unwrap_or_else(unknown).parameters;
        let mut arguments = arguments.to_vec();
        if parameters.last().is_some_and(|last| last.ty == "sinew_error") {
            arguments.push(Value::Marked(Mark::Nullable, Value::Word("out").into()));
        }
        assert_eq!(arguments.len(), parameters.len(), "the arguments of {function}");
        let blocks = vec![Block { bytes: vec![0; 8 * arguments.len()], ..Block::default() }];
        let built = Self { call: Call { function, blocks }, numbers: Vec::new() };
        let mut builder = Builder { built, history };
        for (index, (&parameter, value)) in parameters.iter().zip(&arguments).enumerate() {
            let place = Place { block: 0, offset: 8 * index };
            builder.member(parameter, Some(value), place, parameter.name);
        }
        builder.built.with_counts()
    }

    pub fn number(&self, path: &str) -> Option<&Number> {
        self.numbers.iter().find(|number| number.path == path)
    }

    fn with_counts(mut self) -> Self {
        for number in &self.numbers {
            let Some((tag, _)) = number.measures else { continue };
            let measured = self.call.blocks.iter().filter(|block| block.tag == Some(tag));
            let lens: Vec<usize> = measured.map(Block::len).collect();
            let agree = lens.iter().min() == lens.iter().max() && !lens.is_empty();
            assert!(agree, "{}: #{tag} is {lens:?}", self.call.function);
            self.call.set(number, lens[0] as u64);
        }
        self
    }
}

impl Finished {
    /// The bytes of a buffer or a number.
    fn left_in(&self, path: &str) -> Option<Vec<u8>> {
        let block = self.built.call.find(path).map(|index| self.after.blocks[index].clone());
        let number = |it: &Number| self.after.blocks[it.place.block][it.span()].to_vec();
        block.or_else(|| self.built.number(path).map(number))
    }
}

/// What `_init` writes for an options struct.
pub fn defaults(ty: Text) -> Option<Vec<u8>> {
    let (&function, _) = HEADER.functions.get_key_value(format!("{ty}_init").as_str())?;
    Some(left_by(&[], function, "options"))
}

/// What the latest such call left or, where there has been none, what the first valid one leaves.
fn left_by(history: &[Finished], function: Text, path: Text) -> Vec<u8> {
    let mut such =
        history.iter().rev().filter(|it| [LAST, it.built.call.function].contains(&function));
    such.find_map(|it| it.left_in(path)).unwrap_or_else(|| {
        let (_, arguments) = SCRIPT.calls.iter().find(|call| call.0 == function).expect(function);
        let built = Built::new(function, arguments);
        let after = memory::run(&built.call);
        assert!(after.result >= 0, "{function} returned {}", after.result);
        Finished { built, after }.left_in(path).expect(path)
    })
}

fn named(value: &Value) -> &Value {
    match value {
        Value::Word(name) => SCRIPT.names.get(name).map_or(value, named),
        _ => value,
    }
}

/// The bits of a number of some type.
pub(crate) fn bits(history: &[Finished], value: &Value, ty: &str) -> u64 {
    let scale = match ty {
        "sinew_fx" => 65536.0,
        "sinew_unit" => 1073741824.0,
        "sinew_angle" | "sinew_joint_value" => 16777216.0 / 360.0,
        _ => 1.0,
    };
    match named(value) {
        Value::Call("sizeof", of) if let [Value::Word(ty)] = of[..] => HEADER.size(ty) as u64,
        Value::Call(function, arguments) => {
            memory::run(&Built::after(history, function, arguments).call).result as u64
        }
        Value::After(function, path) => {
            let bytes = left_by(history, function, path);
            bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
        }
        Value::Word(name) if name.starts_with("SINEW_") => HEADER.constants[name] as u64,
        Value::Word(text) if ty == "float" => text.parse::<f32>().expect(text).to_bits().into(),
        Value::Word(text) if ty == "double" => text.parse::<f64>().expect(text).to_bits(),
        Value::Word(text) => (text.parse::<f64>().expect(text) * scale).round() as i64 as u64,
        other => panic!("{other:?} is not a {ty}"),
    }
}

impl Builder<'_> {
    /// Stores a value. With none, it only notes the numbers that are there.
    fn member(&mut self, member: Member, value: Option<&Value>, place: Place, path: &str) {
        let value = value.map(named);
        let items = match value {
            Some(Value::Group(items)) => &items[..],
            _ => &[],
        };
        if member.is_pointer {
            value.into_iter().for_each(|value| self.pointer(member, value, place, path));
        } else if let Some(len) = member.array {
            let element = Member { array: None, ..member };
            for index in 0..len {
                let place = Place { offset: place.offset + index * element.size(), ..place };
                self.member(
                    element,
                    items.get(index).map(|item| &item.1),
                    place,
                    &format!("{path}[{index}]"),
                );
            }
        } else if let Some(fields) = HEADER.structs.get(member.ty) {
            let (mut place, mut used) = (place, 0);
            for (index, &field) in fields.iter().enumerate() {
                let by_name = items.iter().find(|item| item.0 == Some(field.name));
                let item = by_name.or(items.get(index).filter(|item| item.0.is_none()));
                self.member(
                    field,
                    item.map(|item| &item.1),
                    place,
                    &format!("{path}.{}", field.name),
                );
                (place.offset, used) =
                    (place.offset + field.size(), used + usize::from(item.is_some()));
            }
            assert!(
                used == items.len() && value.is_some() <= matches!(value, Some(Value::Group(_))),
                "{path}: {value:?}"
            );
        } else {
            let Member { name, ty, meaning, .. } = member;
            let mut number = Number {
                path: path.into(),
                name,
                ty,
                meaning,
                place,
                size: member.size(),
                measures: None,
            };
            match value {
                Some(&Value::Count { tag, is_least }) => number.measures = Some((tag, is_least)),
                Some(value) => self.built.call.set(&number, bits(self.history, value, ty)),
                None => {}
            }
            self.built.numbers.push(number);
        }
    }

    fn pointer(&mut self, member: Member, mut value: &Value, pointer: Place, path: &str) {
        let mut block =
            Block { path: path.into(), pointer, writable: !member.is_const, ..Block::default() };
        let mut element = Member { is_pointer: false, ..member };
        while let Value::Marked(mark, inner) = value {
            match *mark {
                Mark::Nullable => block.nullable = true,
                Mark::NullGives(error) => block.null_gives = Some(error),
                Mark::Streaming => block.streaming = true,
                Mark::Elements(ty, len) => {
                    (element.ty, element.array) = (ty, Some(len).filter(|&len| len > 1))
                }
                Mark::Tag(tag) => _ = block.tag.get_or_insert(tag),
            }
            value = named(inner);
        }
        if matches!(value, Value::Word("null")) {
            return;
        }
        // An image has one type, whether it is read or written.
        block.writable &= !path.contains("texture.") && !path.starts_with("old_map.");
        (block.ty, block.width) = (element.ty, element.size());
        block.blank = matches!(value, Value::Word("out") | Value::Call("room", _));
        block.is_list = matches!(value, Value::List(_) | Value::Call(..) | Value::After(..));
        let mut given: &[Value] = &[];
        block.bytes = match value {
            Value::Word("out") => vec![BLANK; block.width],
            Value::Call("room", len) => {
                vec![BLANK; block.width * bits(self.history, &len[0], "size_t") as usize]
            }
            Value::Call("zeros", len) => {
                vec![0; block.width * bits(self.history, &len[0], "size_t") as usize]
            }
            Value::After(function, path) => left_by(self.history, function, path),
            Value::String(text) => [text.as_bytes(), &[0]].concat(),
            Value::List(values) => {
                given = values;
                vec![0; block.width * values.len()]
            }
            _ => {
                given = std::slice::from_ref(value);
                defaults(block.ty).unwrap_or(vec![0; block.width])
            }
        };
        let (index, len, width, is_list) =
            (self.built.call.blocks.len(), block.len(), block.width, block.is_list);
        self.built.call.blocks.push(block);
        for at in (0..len).filter(|_| element.ty != "char") {
            let path = if is_list { format!("{path}[{at}]") } else { path.into() };
            self.member(element, given.get(at), Place { block: index, offset: at * width }, &path);
        }
    }
}
