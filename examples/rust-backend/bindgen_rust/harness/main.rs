//! Answers the requests of `bindgen verify`.

use std::error::Error;
use std::io::stdin;
use std::str::FromStr;

use sdk::{ops, DataType, Shape, Tensor};

type Wrapper = fn(&[Vec<&Tensor>]) -> sdk::Result<Vec<Vec<Tensor>>>;

static CALLS: &[Wrapper] = &include!("calls.rs");

fn main() {
    // Loads TensorFlow, so that a missing library fails once and not in every request.
    if let Err(error) = Tensor::scalar(0) {
        return println!("error {error}");
    }
    println!("ok");
    let mut tensors = Vec::new();
    for request in stdin().lines().map_while(Result::ok) {
        match answer(&request.split(' ').collect::<Vec<_>>(), &mut tensors) {
            Ok(words) => println!("ok {}", words.join(" ")),
            Err(error) => println!("error {}", error.to_string().replace('\n', " ")),
        }
    }
}

fn answer(request: &[&str], tensors: &mut Vec<Tensor>) -> Result<Vec<String>, Box<dyn Error>> {
    match request {
        ["put", dtype, dims, items @ ..] => {
            let dtype = DataType::from_number(dtype.parse()?).ok_or("an unknown data type")?;
            let items: Vec<_> = items.iter().map(|word| from_hex(word)).collect();
            let tensor = match dtype {
                DataType::STRING => Tensor::from_strings(&numbers(dims), &items)?,
                _ => Tensor::from_bytes(dtype, &numbers(dims), &items[0])?,
            };
            Ok(vec![keep(tensors, tensor).to_string()])
        }
        ["get", number] => {
            let tensor = &tensors[number.parse::<usize>()?];
            let items = match tensor.dtype() {
                DataType::STRING => tensor.to_strings()?,
                _ => vec![tensor.to_bytes()?],
            };
            let head = [tensor.dtype().number().to_string(), bracket(tensor.dims()?)];
            Ok(head.into_iter().chain(items.iter().map(|item| to_hex(item))).collect())
        }
        ["call", index, inputs @ ..] => {
            let gather = |word| numbers::<usize>(word).into_iter().map(|n| &tensors[n]).collect();
            let inputs: Vec<_> = inputs.iter().copied().map(gather).collect();
            let outputs = CALLS[index.parse::<usize>()?](&inputs)?;
            let kept = |list: Vec<_>| bracket(list.into_iter().map(|it| keep(tensors, it)));
            Ok(outputs.into_iter().map(kept).collect())
        }
        _ => Err("an unknown request".into()),
    }
}

fn keep(tensors: &mut Vec<Tensor>, tensor: Tensor) -> usize {
    tensors.push(tensor);
    tensors.len() - 1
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
