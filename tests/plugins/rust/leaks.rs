//! A process of its own, so that no other test moves its memory.
#![cfg(target_os = "linux")]

use tfsdk::{ops, DataType, Result, Shape, Tensor};

const MIB: usize = 1 << 20;

fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() * 1024
}

fn churn(content: &[u8]) -> Result<()> {
    let text = Tensor::from_strings(&[1], &[content])?;
    ops::identity(&text)?.to_strings()?;
    let bytes = Tensor::from_bytes(DataType::UINT8, &[content.len() as i64], content)?;
    ops::assign_variable_op(&ops::var_handle_op(DataType::UINT8, Shape::UnknownRank)?, &bytes)?;
    let table = ops::mutable_hash_table_v2(DataType::INT64, DataType::STRING)?;
    ops::lookup_table_insert_v2(&table, &Tensor::new(&[1], &[1_i64])?, &text)
}

#[test]
fn dropped_tensors_variables_and_tables_are_freed() -> Result<()> {
    let content = vec![1; MIB];
    churn(&content)?;
    let before = resident_bytes();
    (0..200).try_for_each(|_| churn(&content))?;
    assert!(resident_bytes() < before + 50 * MIB);
    Ok(())
}
