//! From the notation to a call, by the header's types.

use crate::call::{BLANK, Block, Call, Number, Place};
use crate::header::{HEADER, Member, Text};
use crate::memory;
use crate::script::{Mark, SCRIPT, Value};

/// A call, and every number in it, including those that it is only to write.
#[derive(Default)]
pub struct Built {
    pub call: Call,
    pub numbers: Vec<Number>,
}

pub fn build(function: Text, arguments: &[Value]) -> Built {
    let parameters = &HEADER.functions[function].parameters;
    let mut arguments = arguments.to_vec();
    if parameters.last().is_some_and(|last| last.ty == "sinew_error") {
        arguments.push(Value::Marked(Mark::Nullable, Value::Word("out").into()));
    }
    assert_eq!(arguments.len(), parameters.len(), "the arguments of {function}");
    let blocks = vec![Block { bytes: vec![0; 8 * arguments.len()], ..Block::default() }];
    let mut built = Built { call: Call { function, blocks }, numbers: Vec::new() };
    for (index, (&parameter, value)) in parameters.iter().zip(&arguments).enumerate() {
        built.member(parameter, Some(value), Place { block: 0, offset: 8 * index }, parameter.name);
    }
    for number in &built.numbers {
        let Some((tag, _)) = number.measures else { continue };
        let measured = built.call.blocks.iter().filter(|block| block.tag == Some(tag));
        let lens: Vec<usize> = measured.map(Block::len).collect();
        assert!(
            lens.iter().min() == lens.iter().max() && !lens.is_empty(),
            "{function}: #{tag} is {lens:?}"
        );
        built.call.set(number, lens[0] as u64);
    }
    built
}

/// What `_init` writes for an options struct.
pub fn defaults(ty: Text) -> Option<Vec<u8>> {
    let (&function, _) = HEADER.functions.get_key_value(format!("{ty}_init").as_str())?;
    Some(left_by(function, "options"))
}

fn left_by(function: Text, path: Text) -> Vec<u8> {
    let (_, arguments) = SCRIPT.calls.iter().find(|call| call.0 == function).expect(function);
    let call = build(function, arguments).call;
    let index = call.blocks.iter().position(|block| block.path == path).expect(path);
    let mut after = memory::run(&call);
    assert!(after.result >= 0, "{function} returned {}", after.result);
    after.blocks.swap_remove(index)
}

fn named(value: &Value) -> &Value {
    match value {
        Value::Word(name) => SCRIPT.names.get(name).map_or(value, named),
        _ => value,
    }
}

/// The bits of a number of some type.
fn bits(value: &Value, ty: &str) -> u64 {
    let scale = match ty {
        "sinew_fx" => 65536.0,
        "sinew_unit" => 1073741824.0,
        "sinew_angle" | "sinew_joint_value" => 16777216.0 / 360.0,
        _ => 1.0,
    };
    match named(value) {
        Value::Call("sizeof", of) if let [Value::Word(ty)] = of[..] => HEADER.size(ty) as u64,
        Value::Call(function, arguments) => {
            memory::run(&build(function, arguments).call).result as u64
        }
        Value::Word(name) if name.starts_with("SINEW_") => HEADER.constants[name] as u64,
        Value::Word(text) if ty == "float" => text.parse::<f32>().expect(text).to_bits().into(),
        Value::Word(text) => (text.parse::<f64>().expect(text) * scale).round() as i64 as u64,
        other => panic!("{other:?} is not a {ty}"),
    }
}

impl Built {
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
            let Member { name, ty, comment, .. } = member;
            let mut number = Number {
                path: path.into(),
                name,
                ty,
                comment,
                place,
                size: member.size(),
                measures: None,
            };
            match value {
                Some(&Value::Count { tag, is_least }) => number.measures = Some((tag, is_least)),
                Some(value) => self.call.set(&number, bits(value, ty)),
                None => {}
            }
            self.numbers.push(number);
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
            Value::Call("room", len) => vec![BLANK; block.width * bits(&len[0], "size_t") as usize],
            Value::Call("zeros", len) => vec![0; block.width * bits(&len[0], "size_t") as usize],
            Value::After(function, path) => left_by(function, path),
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
            (self.call.blocks.len(), block.len(), block.width, block.is_list);
        self.call.blocks.push(block);
        for at in (0..len).filter(|_| element.ty != "char") {
            let path = if is_list { format!("{path}[{at}]") } else { path.into() };
            self.member(element, given.get(at), Place { block: index, offset: at * width }, &path);
        }
    }
}
