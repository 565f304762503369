//! Takes the planned steps of a call. Wrappers and rules are both written in these terms.

use crate::execute::execute;
use crate::table::{self, entry};
use crate::{resource, rules, tape, Attrs, Code, Error, Result, Tensor, Value};

/// An op with a value for each input, in the order of its definition, and then for each output.
#[derive(Clone)]
pub(crate) struct Call {
    pub op: &'static str,
    pub attrs: Attrs,
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
}

impl Call {
    pub fn new(op: &'static str, attrs: Attrs) -> Self {
        Self { op, attrs, inputs: Vec::new(), outputs: Vec::new() }
    }

    pub fn input(&mut self, value: impl Into<Value>) -> &mut Self {
        self.inputs.push(value.into());
        self
    }

    pub fn attr(&mut self, name: &'static str, value: Value) -> &mut Self {
        self.attrs.insert(name, value);
        self
    }

    pub fn run(&mut self) -> Result<&Self> {
        self.take_steps().map_err(|error| error.within(self.op))?;
        tape::record(self);
        Ok(self)
    }

    pub fn one(&self, output: usize) -> Tensor {
        self.list(output).pop().expect("an output that is no list")
    }

    pub fn list(&self, output: usize) -> Vec<Tensor> {
        self.outputs[output].tensors().cloned().collect()
    }

    /// The attr's value in this call, which may be its default.
    pub fn value_of(&self, attr: &Value) -> Value {
        let value = self.attrs.get(attr[0].word()).or(attr[3].items().first());
        value.cloned().unwrap_or_default()
    }

    fn take_steps(&mut self) -> Result<()> {
        let plan = entry(self.op)?;
        for attr in plan[table::ATTRS].items() {
            self.complete(attr);
        }
        for position in plan[table::VARIABLES].items() {
            self.inputs[position.index()].tensors().try_for_each(require_value)?;
        }
        if let Some(guard) = plan[table::GUARD].items().first() {
            rules::run_for(guard.word(), self, &[], &[])?;
        }
        // A tape records the call as it was written.
        let mut sent = self.clone();
        copy(&mut sent.inputs, &plan[table::COPIED_INPUTS])?;
        let naming = resource::make_distinct(&mut sent, &plan[table::RESOURCE])?;
        self.outputs = execute(&sent)?;
        copy(&mut self.outputs, &plan[table::COPIED_OUTPUTS])?;
        resource::keep_alive(self, naming);
        Ok(())
    }

    /// Sets an attr that follows from the inputs, or whose default TensorFlow does not know.
    fn complete(&mut self, attr: &'static Value) {
        let value = match attr[5].items() {
            [how, sources] => {
                let mut inputs = sources.items().iter().map(|it| &self.inputs[it.index()]);
                let dtype = |tensor: &Tensor| tensor.dtype().into();
                match how.word() {
                    "dtype" => inputs.flat_map(Value::tensors).next().map(dtype),
                    "dtypes" => inputs.next().map(|list| list.tensors().map(dtype).collect()),
                    _ => inputs.next().map(|list| list.items().len().into()),
                }
            }
            _ => None,
        };
        // Placement reads type attrs before TensorFlow fills in their defaults.
        let must_send = attr[4].is_true() || attr[1].word() == "type";
        if let Some(value) = value.or(attr[3].items().first().filter(|_| must_send).cloned()) {
            self.attrs.entry(attr[0].word()).or_insert(value);
        }
    }
}

/// Runs an op that has one input, and that no tape needs to see.
pub(crate) fn run_on(op: &'static str, tensor: &Tensor, attrs: Attrs) -> Result<Value> {
    let mut call = Call::new(op, attrs);
    call.input(tensor).take_steps()?;
    Ok(call.outputs.pop().unwrap_or_default())
}

fn copy(values: &mut [Value], positions: &Value) -> Result<()> {
    for position in positions.items() {
        let value = &mut values[position.index()];
        let copies = value.tensors().map(|tensor| match tensor.dtype().is_handle() {
            true => Ok(tensor.into()),
            false => run_on("DeepCopy", tensor, Attrs::new()),
        });
        let copies: Value = copies.collect::<Result<_>>()?;
        *value = if matches!(value, Value::List(_)) { copies } else { copies[0].clone() };
    }
    Ok(())
}

/// TensorFlow reads an anonymous variable that has no value as an empty tensor.
fn require_value(variable: &Tensor) -> Result<()> {
    if !rules::holds(&run_on("VarIsInitializedOp", variable, Attrs::new())?)? {
        return Err(Error::new(Code::FailedPrecondition, "the variable has no value"));
    }
    Ok(())
}
