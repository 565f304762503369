//! Answers the requests of `bindgen verify`.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsStr;
use std::io::stdin;
use std::os::unix::ffi::OsStrExt;
use std::str::FromStr;

use sdk::{ops, DataType, Shape, Tape, Tensor};

type Wrapper = fn(&[Vec<&Tensor>]) -> sdk::Result<Vec<Vec<Tensor>>>;

static CALLS: &[Wrapper] = &include!("calls.rs");

fn main() {
    // Loads TensorFlow, so that a missing library fails once and not in every request.
    if let Err(error) = Tensor::scalar(0) {
        return println!("error {error}");
    }
    println!("ok");
    let mut driver = Driver::default();
    for request in stdin().lines().map_while(Result::ok) {
        match driver.answer(&request.split(' ').collect::<Vec<_>>()) {
            Ok(words) => println!("ok {}", words.join(" ")),
            Err(error) => {
                let code = error.downcast_ref().map_or(2, |it: &sdk::Error| it.code() as i32);
                println!("error code={code} {}", error.to_string().replace('\n', " "));
            }
        }
    }
}

#[derive(Default)]
struct Driver {
    tensors: BTreeMap<usize, Tensor>,
    count: usize,
    tapes: Vec<Tape>,
}

impl Driver {
    fn answer(&mut self, request: &[&str]) -> Result<Vec<String>, Box<dyn Error>> {
        match request {
            ["put", dtype, dims, items @ ..] => {
                let dtype = DataType::from_number(dtype.parse()?).ok_or("an unknown data type")?;
                let items: Vec<_> = items.iter().map(|word| from_hex(word)).collect();
                let tensor = match dtype {
                    DataType::STRING => Tensor::from_strings(&numbers(dims), &items)?,
                    _ => Tensor::from_bytes(dtype, &numbers(dims), &items[0])?,
                };
                return Ok(vec![self.keep(tensor).to_string()]);
            }
            ["get", number] => {
                let tensor = self.find(number)[0];
                let items = match tensor.dtype() {
                    DataType::STRING => tensor.to_strings()?,
                    _ => vec![tensor.to_bytes()?],
                };
                let head = [tensor.dtype().number().to_string(), bracket(tensor.dims()?)];
                return Ok(head.into_iter().chain(items.iter().map(|item| to_hex(item))).collect());
            }
            ["call", index, inputs @ ..] => {
                let inputs: Vec<_> = inputs.iter().map(|list| self.find(list)).collect();
                let outputs = CALLS[index.parse::<usize>()?](&inputs)?;
                return Ok(outputs.into_iter().map(|list| self.keep_all(list)).collect());
            }
            ["gradient", targets, seeds] => {
                let tape = self.tapes.pop().ok_or("no tape is open")?;
                let pairs: Vec<_> = self.find(targets).into_iter().zip(self.find(seeds)).collect();
                let gradients = tape.weighted_gradient(&pairs)?;
                return Ok(gradients.into_iter().map(|it| self.keep_all(it)).collect());
            }
            ["tape", sources] => self.tapes.push(Tape::watch(&self.find(sources))),
            ["drop", dropped @ ..] => {
                numbers(&dropped.join(",")).iter().for_each(|it| drop(self.tensors.remove(it)));
            }
            ["load", path] => sdk::load_op_library(OsStr::from_bytes(&from_hex(path)))?,
            ["collect"] => {}
            _ => return Err("an unknown request".into()),
        }
        Ok(Vec::new())
    }

    fn find(&self, list: &str) -> Vec<&Tensor> {
        numbers::<usize>(list).iter().map(|number| &self.tensors[number]).collect()
    }

    fn keep(&mut self, tensor: Tensor) -> usize {
        self.count += 1;
        self.tensors.insert(self.count, tensor);
        self.count
    }

    fn keep_all(&mut self, tensors: impl IntoIterator<Item = Tensor>) -> String {
        bracket(tensors.into_iter().map(|tensor| self.keep(tensor)))
    }
}

fn numbers<T: FromStr>(word: &str) -> Vec<T> {
    word.split(['[', ',', ']']).filter_map(|number| number.parse().ok()).collect()
}

fn bracket(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    format!("[{}]", words.join(","))
}

fn from_hex(word: &str) -> Vec<u8> {
    let byte = |start| u8::from_str_radix(&word[start..start + 2], 16).expect("two hex digits");
    (1..word.len()).step_by(2).map(byte).collect()
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().fold("x".into(), |word, byte| word + &format!("{byte:02x}"))
}
