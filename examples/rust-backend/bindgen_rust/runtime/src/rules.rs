//! Runs the routines of the table: gradients, guards and operators.

use crate::primitives::compute;
use crate::table::{self, entry};
use crate::{Attrs, Call, Code, Error, Result, Value};

/// Runs a routine that reads an op's call. The last two have an item for each output and input.
pub(crate) fn run_for(name: &str, call: &Call, given: &[Value], wanted: &[bool]) -> Result<Value> {
    let attrs = &entry(call.op)?[table::ATTRS];
    run(name, |source, position| match source {
        "input" => call.inputs[position].clone(),
        "output" => call.outputs[position].clone(),
        "attr" => call.value_of(&attrs[position]),
        "gradient" => given[position].clone(),
        _ => wanted[position].into(),
    })
}

pub(crate) fn invoke(name: &str, arguments: &[Value]) -> Result<Value> {
    run(name, |_, position| arguments[position].clone())
}

/// Whether a bool, or each element of a tensor of bools, is true.
pub(crate) fn holds(condition: &Value) -> Result<bool> {
    match condition {
        Value::Tensor(tensor) => Ok(!tensor.to_vec::<bool>()?.contains(&false)),
        plain => Ok(plain.is_true()),
    }
}

fn run(name: &str, argument: impl Fn(&str, usize) -> Value) -> Result<Value> {
    let routine = entry(name)?;
    let mut frame = Frame(vec![Value::None; routine[0].index()]);
    for parameter in routine[1].items() {
        frame.0[parameter[0].index()] = argument(parameter[1].word(), parameter[2].index());
    }
    frame.block(&routine[2])
}

/// The slots of one run of a routine.
struct Frame(Vec<Value>);

impl Frame {
    fn read(&self, operand: &Value) -> Value {
        match operand {
            Value::Int(slot) => self.0[*slot as usize].clone(),
            literal => literal[0].clone(),
        }
    }

    fn read_all(&self, operands: &Value) -> Vec<Value> {
        operands.items().iter().map(|operand| self.read(operand)).collect()
    }

    fn block(&mut self, block: &'static Value) -> Result<Value> {
        for step in block[0].items() {
            self.0[step[1].index()] = self.step(step)?;
        }
        Ok(self.read(&block[1]))
    }

    fn step(&mut self, step: &'static Value) -> Result<Value> {
        match step[0].word() {
            "compute" => compute(step[2].word(), &self.read_all(&step[3])),
            "invoke" => invoke(step[2].word(), &self.read_all(&step[3])),
            "branch" => self.block(&step[if self.read(&step[2]).is_true() { 3 } else { 4 }]),
            "apply" => {
                let attrs = step[4].items().iter().map(|it| (it[0].word(), self.read(&it[1])));
                let mut call = Call::new(step[2].word(), attrs.collect::<Attrs>());
                call.inputs = self.read_all(&step[3]);
                Ok(match &call.run()?.outputs[..] {
                    [only] => only.clone(),
                    several => several.iter().cloned().collect(),
                })
            }
            "each" => {
                let lists = self.read_all(&step[3]);
                let count = lists.iter().map(|list| list.items().len()).min().unwrap_or(0);
                let round = |position: usize| {
                    for (slot, list) in step[2].items().iter().zip(&lists) {
                        self.0[slot.index()] = list[position].clone();
                    }
                    self.block(&step[4])
                };
                (0..count).map(round).collect()
            }
            _ => Err(Error::new(Code::Unimplemented, "this SDK builds no functions")),
        }
    }
}
