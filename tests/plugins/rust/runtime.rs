//! Runs inside a generated crate, with the layer in overrides.yaml.

use tfsdk::ops::{self, *};
use tfsdk::{Code, DataType, Result, Shape, Tape, Tensor};

fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn variable(name: &str) -> Result<Tensor> {
    let options = VarHandleOpOptions::new().shared_name(name);
    ops::var_handle_op_with(DataType::INT32, Shape::Dims(&[]), options)
}

fn read(variable: &Tensor) -> Result<Vec<i32>> {
    ops::read_variable_op(variable, DataType::INT32)?.to_vec()
}

#[test]
fn values_come_back_as_they_went_in() -> Result<()> {
    let wide = Tensor::new(&[2, 1], &[i64::MIN, (1 << 53) + 1])?;
    assert_eq!(ops::identity(&wide)?.to_vec::<i64>()?, [i64::MIN, (1 << 53) + 1]);
    assert_eq!(format!("{wide:?}"), "Tensor(INT64, [2, 1])");
    assert_eq!(ops::logical_not(&Tensor::scalar(true)?)?.to_vec::<bool>()?, [false]);
    let strings = [Vec::new(), vec![0, 255], vec![b'x'; 1000]];
    assert_eq!(ops::identity(&Tensor::from_strings(&[3], &strings)?)?.to_strings()?, strings);
    Ok(())
}

#[test]
fn empty_tensors_work() -> Result<()> {
    assert_eq!(ops::identity(&Tensor::new::<f32>(&[0, 3], &[])?)?.to_vec::<f32>()?, []);
    assert!(ops::identity(&Tensor::from_strings(&[0], &[""; 0])?)?.to_strings()?.is_empty());
    Ok(())
}

#[test]
fn shapes_that_would_end_the_process_are_errors() {
    for dims in [&[-1, -1][..], &[1 << 62, 4], &[0, 1 << 62, 4], &[1; 300]] {
        assert!(message(Tensor::new(dims, &[1_u8])).contains("no tensor can have the shape"));
    }
    assert_eq!(Tensor::new(&[1; 254], &[1_u8]).unwrap().dims().unwrap().len(), 254);
    assert_eq!(message(Tensor::new(&[3], &[1, 2])), "2 values do not fit the shape [3]");
    assert!(message(Tensor::from_strings(&[2], &["a"])).contains("do not fit"));
    assert!(message(Tensor::from_bytes(DataType::HALF, &[1], &[0])).contains("do not fit"));
    assert!(message(Tensor::from_bytes(DataType::STRING, &[1], &[1; 24])).contains("no plain"));
}

#[test]
fn impossible_shape_attrs_are_errors() {
    for dims in [&[-5][..], &[1 << 62, 4], &[1; 300]] {
        assert!(ops::var_handle_op(DataType::INT32, Shape::Dims(dims)).is_err());
    }
}

#[test]
fn a_tensor_is_read_only_as_its_own_type() -> Result<()> {
    assert_eq!(message(Tensor::scalar(1)?.to_vec::<f32>()), "the tensor holds INT32, not FLOAT");
    assert!(message(Tensor::scalar(1)?.to_strings()).contains("not STRING"));
    assert!(message(variable("")?.to_bytes()).contains("no plain bytes"));
    Ok(())
}

#[test]
fn failures_name_the_op() -> Result<()> {
    let error = ops::add_v2(&Tensor::new(&[2], &[1, 2])?, &Tensor::new(&[3], &[1, 2, 3])?);
    assert_eq!(error.clone().unwrap_err().code(), Code::InvalidArgument);
    assert!(message(error).starts_with("AddV2: "));
    assert_eq!(tfsdk::load_op_library("absent.so").unwrap_err().code(), Code::NotFound);
    Ok(())
}

#[test]
fn lists_of_the_wrong_length_are_errors() -> Result<()> {
    let x = Tensor::new(&[1], &[0])?;
    let uneven = message(ops::dynamic_stitch(&[&x, &x], &[&x]));
    assert_eq!(uneven, "DynamicStitch: data: expected 2 tensors, not 1");
    assert!(ops::add_n(&[]).is_err());
    for count in [-1, 0, i64::MAX] {
        assert!(ops::split(&Tensor::scalar(0)?, &x, count).is_err());
    }
    Ok(())
}

#[test]
fn tensor_attrs_arrive() -> Result<()> {
    let numbers = Tensor::new(&[2], &[1.5_f32, -2.0])?;
    assert_eq!(ops::r#const(&numbers, DataType::FLOAT)?.to_vec::<f32>()?, [1.5, -2.0]);
    let text = Tensor::from_strings(&[], &[b"\xff\0"])?;
    assert_eq!(ops::r#const(&text, DataType::STRING)?.to_strings()?, [b"\xff\0"]);
    assert!(message(ops::r#const(&variable("")?, DataType::RESOURCE)).starts_with("Const: value: "));
    Ok(())
}

#[test]
fn the_layer_sets_defaults_and_the_order_of_inputs() -> Result<()> {
    let (x, axis) = (Tensor::new(&[3], &[1, 2, 3])?, Tensor::scalar(0)?);
    assert_eq!(ops::cumsum(&x, &axis)?.to_vec::<i32>()?, [6, 5, 3]);
    let forward = CumsumOptions::new().reverse(true).reverse(false);
    assert_eq!(ops::cumsum_with(&x, &axis, forward)?.to_vec::<i32>()?, [1, 3, 6]);
    assert_eq!(ops::sub(&Tensor::scalar(1)?, &x)?.to_vec::<i32>()?, [0, 1, 2]);
    let word = Tensor::from_strings(&[], &["a"])?;
    assert_eq!(ops::string_join(&[&word, &word])?.to_strings()?, ["a\"\\\né*/a".as_bytes()]);
    assert_eq!(ops::unpack(&x)?.len(), 3);
    Ok(())
}

#[test]
fn variables_are_apart_unless_they_share_a_name() -> Result<()> {
    let (first, second, named) = (variable("")?, variable("")?, variable("shared")?);
    assert_eq!(read(&first).unwrap_err().code(), Code::FailedPrecondition);
    for (handle, value) in [(&first, 1), (&second, 2), (&named, 3)] {
        ops::assign_variable_op(handle, &Tensor::scalar(value)?)?;
    }
    assert_eq!([read(&first)?, read(&second)?, read(&variable("shared")?)?], [[1], [2], [3]]);
    Ok(())
}

#[test]
fn queues_are_apart() -> Result<()> {
    let first = ops::fifo_queue_v2(&[DataType::INT32])?;
    ops::queue_enqueue_v2(&first, &[&Tensor::scalar(1)?])?;
    assert_eq!(ops::queue_size_v2(&first)?.to_vec::<i32>()?, [1]);
    assert_eq!(ops::queue_size_v2(&ops::fifo_queue_v2(&[DataType::INT32])?)?.to_vec::<i32>()?, [0]);
    Ok(())
}

#[test]
fn threads_share_a_tensor() -> Result<()> {
    let x = &Tensor::scalar(10)?;
    let add = |n: i32| ops::add_v2(x, &Tensor::scalar(n)?)?.to_vec::<i32>();
    let sums = std::thread::scope(|scope| {
        [1, 2, 3].map(|n| scope.spawn(move || add(n))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(sums, [Ok(vec![11]), Ok(vec![12]), Ok(vec![13])]);
    Ok(())
}

#[test]
fn an_op_that_works_in_place_changes_no_tensor() -> Result<()> {
    let (x, row) = (Tensor::new(&[2], &[1, 2])?, Tensor::new(&[1], &[0])?);
    assert_eq!(ops::inplace_add(&x, &row, &Tensor::new(&[1], &[5])?)?.to_vec::<i32>()?, [6, 2]);
    assert_eq!(x.to_vec::<i32>()?, [1, 2]);
    Ok(())
}

#[test]
fn aliases_call_their_ops() -> Result<()> {
    let x = Tensor::new(&[2], &[1, 2])?;
    let axis = Tensor::scalar(0)?;
    assert_eq!(ops::reduce_sum(&x, &axis)?.dims()?, []);
    let kept = ops::totals::all_with(&x, &axis, SumOptions::new().keep_dims(true))?;
    assert_eq!((kept.dims()?, kept.to_vec::<i32>()?), (vec![1], vec![3]));
    Ok(())
}

#[test]
fn operators_divide_as_numpy_does() -> Result<()> {
    let (x, y) = (Tensor::scalar(-7)?, Tensor::scalar(2)?);
    assert_eq!((&x / &y)?.to_vec::<f64>()?, [-3.5]);
    assert_eq!((&x % &y)?.to_vec::<i32>()?, [1]);
    Ok(())
}

#[test]
fn tapes_nest() -> Result<()> {
    let (x, unused) = (Tensor::scalar(3.0_f32)?, Tensor::scalar(1.0_f32)?);
    let (outer, inner) = (Tape::watch(&[&x]), Tape::watch(&[&x, &unused]));
    let gradients = inner.gradient(&(&(&x * &x)? * &x)?)?;
    let [Some(slope), None] = &gradients[..] else { panic!("{gradients:?}") };
    assert_eq!(slope.to_vec::<f32>()?, [27.0]);
    assert_eq!(outer.gradient(slope)?[0].as_ref().unwrap().to_vec::<f32>()?, [18.0]);
    Ok(())
}

#[test]
fn an_op_without_a_rule_is_named() -> Result<()> {
    let x = Tensor::new(&[1, 1, 3], &[0.1_f32, 0.2, 0.3])?;
    let tape = Tape::watch(&[&x]);
    let error = tape.gradient(&ops::adjust_hue(&x, &Tensor::scalar(0.1_f32)?)?).unwrap_err();
    assert!(error.to_string().starts_with("AdjustHue: it has no gradient"));
    Ok(())
}
