"""Tensors never change."""

from bindgen.testing.behaviour.script import BIG, FLOAT, LONG, Script
from bindgen_specs.constants import LIMITS


def case_an_op_that_works_in_place_leaves_its_input(s: Script) -> None:
    x = s.Neg([1.0, 2.0])
    alias = s.Identity(x)
    s.expect(s.InplaceAdd(x, [0], [5.0]), [4.0, -2.0])
    s.expect(x, [-1.0, -2.0], "the input")
    s.expect(alias, [-1.0, -2.0], "a tensor that shares the input's memory")


def case_an_op_does_not_reuse_the_memory_of_its_input(s: Script) -> None:
    x = s.Neg([1.0, 2.0])
    s.expect(s.Neg(x), [1.0, 2.0])
    s.expect(x, [-1.0, -2.0], "the input")


def case_a_variable_changes_neither_its_first_value_nor_a_read(s: Script) -> None:
    first = s.Neg([1.0, 2.0])
    variable = s.variable(first)
    s.AssignAddVariableOp(variable, [10.0, 10.0])
    read = s.ReadVariableOp(variable, dtype=FLOAT)
    s.ResourceScatterAdd(variable, [0], [100.0])
    s.expect(s.ReadVariableOp(variable, dtype=FLOAT), [109.0, 8.0])
    s.expect(first, [-1.0, -2.0], "the first value")
    s.expect(read, [9.0, 8.0], "an earlier read")


def case_a_table_changes_neither_an_export_nor_an_import(s: Script) -> None:
    tables = [
        s.MutableDenseHashTableV2(s.tensor(-1, LONG), -2, value_dtype=LONG, initial_num_buckets=8)
        for _ in range(2)
    ]
    keys, values = s.LookupTableExportV2(tables[0], Tkeys=LONG, Tvalues=LONG)
    s.LookupTableInsertV2(tables[0], s.tensor([5], LONG), s.tensor([6], LONG))
    s.expect(keys, [[-1]] * 8, "an export")
    s.LookupTableImportV2(tables[1], keys, values)
    s.LookupTableInsertV2(tables[1], s.tensor([5], LONG), s.tensor([6], LONG))
    s.expect(keys, [[-1]] * 8, "an import")


def case_setting_an_item_leaves_the_first_list(s: Script) -> None:
    first = s.TensorListFromTensor([1.0, 2.0], -1)
    second = s.TensorListSetItem(first, 0, 7.0)
    s.expect(s.TensorListStack(second, -1, element_dtype=FLOAT), [7.0, 2.0])
    s.expect(s.TensorListStack(first, -1, element_dtype=FLOAT), [1.0, 2.0], "the first list")


def case_values_stay_right_past_the_limit_of_attr_sets(s: Script) -> None:
    for slope in [*range(LIMITS["max_attr_sets"] + 4), 0]:
        s.expect(s.LeakyRelu([-1.0, 1.0], alpha=float(slope)), [-slope, 1.0])


def case_dropped_tensors_are_freed(s: Script) -> None:
    s.stays_flat(lambda _: s.Neg(s.Fill(BIG, 1.0)))
