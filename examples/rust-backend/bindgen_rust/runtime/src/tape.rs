//! Records the calls of one thread, and walks them backwards for gradients.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use crate::call::run_on;
use crate::table::{self, entry};
use crate::{rules, Attrs, Call, Code, Error, Result, Tensor, Value};

#[derive(Default)]
struct Recording {
    /// The tensors that depend on a source. `calls` keeps each alive, so no id is used again.
    tracked: HashSet<usize>,
    calls: Vec<Call>,
}

thread_local! {
    static OPEN: RefCell<Vec<Weak<RefCell<Recording>>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn record(call: &Call) {
    OPEN.with_borrow_mut(|open| {
        open.retain(|tape| tape.strong_count() > 0);
        for tape in open.iter().filter_map(Weak::upgrade) {
            tape.borrow_mut().add(call);
        }
    });
}

impl Recording {
    fn tracks(&self, value: &Value) -> bool {
        value.tensors().any(|tensor| self.tracked.contains(&tensor.id()))
    }

    fn add(&mut self, call: &Call) {
        let stops = || entry(call.op).is_ok_and(|plan| plan[table::GRADIENT] == false.into());
        if call.inputs.iter().any(|input| self.tracks(input)) && !stops() {
            let outputs = call.outputs.iter().flat_map(Value::tensors);
            self.tracked.extend(outputs.filter(|it| it.dtype().carries_gradient()).map(Tensor::id));
            self.calls.push(call.clone());
        }
    }
}

/// Records what this thread computes from some tensors or variables, until it is used or dropped.
///
/// Tapes nest, so an outer one can differentiate the gradient of an inner one.
pub struct Tape {
    sources: Vec<Tensor>,
    recording: Rc<RefCell<Recording>>,
}

impl Tape {
    pub fn watch(sources: &[&Tensor]) -> Self {
        let tracked = sources.iter().filter(|it| it.dtype().carries_gradient()).map(|it| it.id());
        let recording = Recording { tracked: tracked.collect(), calls: Vec::new() };
        let recording = Rc::new(RefCell::new(recording));
        OPEN.with_borrow_mut(|open| open.push(Rc::downgrade(&recording)));
        Self { sources: sources.iter().copied().cloned().collect(), recording }
    }

    /// For each source, the gradient of the sum of `target`, or `None` if it does not depend on it.
    pub fn gradient(self, target: &Tensor) -> Result<Vec<Option<Tensor>>> {
        let ones = run_on("OnesLike", target, Attrs::new())?;
        self.weighted_gradient(&ones.tensors().map(|ones| (target, ones)).collect::<Vec<_>>())
    }

    /// The same for several targets, each with the gradient that reaches it.
    pub fn weighted_gradient(self, targets: &[(&Tensor, &Tensor)]) -> Result<Vec<Option<Tensor>>> {
        let mut walk = Walk { recording: self.recording.take(), gradients: HashMap::new() };
        for &(target, seed) in targets {
            if (seed.dtype(), seed.dims()?) != (target.dtype(), target.dims()?) {
                return Err(Error::invalid(format!("{seed:?} is no gradient of {target:?}")));
            }
            walk.add(target, &seed.into())?;
        }
        while let Some(call) = walk.recording.calls.pop() {
            walk.undo(&call)?;
        }
        let dense = |source: &Tensor| match walk.gradients.get(&source.id()) {
            Some(sum) => {
                Ok(rules::invoke("do_dense", std::slice::from_ref(sum))?.tensors().next().cloned())
            }
            None => Ok(None),
        };
        self.sources.iter().map(dense).collect()
    }
}

struct Walk {
    recording: Recording,
    gradients: HashMap<usize, Value>,
}

impl Walk {
    fn add(&mut self, tensor: &Tensor, gradient: &Value) -> Result<()> {
        if !gradient.is_none() && self.recording.tracked.contains(&tensor.id()) {
            let sum = match self.gradients.remove(&tensor.id()) {
                Some(earlier) => rules::invoke("do_add_gradients", &[earlier, gradient.clone()])?,
                None => gradient.clone(),
            };
            self.gradients.insert(tensor.id(), sum);
        }
        Ok(())
    }

    /// Passes the gradients of a call's outputs on to its inputs.
    fn undo(&mut self, call: &Call) -> Result<()> {
        let mut is_reached = false;
        let mut take = |tensor: &Tensor| {
            let gradient = self.gradients.remove(&tensor.id());
            is_reached |= gradient.is_some();
            gradient.unwrap_or_default()
        };
        let given = call.outputs.iter().map(|output| match output {
            Value::Tensor(tensor) => take(tensor),
            list => list.tensors().map(&mut take).collect(),
        });
        let given: Vec<_> = given.collect();
        if !is_reached {
            return Ok(());
        }
        let rule = entry(call.op)?[table::GRADIENT].word();
        if rule.is_empty() {
            let message = "it has no gradient: give it one under `gradient` in an overlay";
            return Err(Error::new(Code::Unimplemented, message).within(call.op));
        }
        let wanted: Vec<_> = call.inputs.iter().map(|it| self.recording.tracks(it)).collect();
        let results = rules::run_for(rule, call, &given, &wanted)?;
        for (input, result) in call.inputs.iter().zip(results.items()) {
            match input {
                Value::Tensor(tensor) => self.add(tensor, result)?,
                list => list.tensors().zip(result.items()).try_for_each(|(x, g)| self.add(x, g))?,
            }
        }
        Ok(())
    }
}
