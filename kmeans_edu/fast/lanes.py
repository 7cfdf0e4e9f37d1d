"""Sixteen float32 numbers that the processor handles as one: arithmetic for kernels.

numba vectorises simple loops by itself, but will not keep running totals for a tile of points in
registers. With this type a kernel says so outright. LLVM maps it to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import lower_builtin, models, register_model, type_callable

intrinsic: Callable[..., Any] = extending.intrinsic
trailing_zeros: Any = numbers.trailing_zeros

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_lanes = _Lanes("Lanes")


def _vector_of(builder: Any, values: list[Any]) -> Any:
    vector = ir.VectorType(values[0].type, LANES)(ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _INT(lane))
    return vector


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    first = builder.mul(args[1], args[1].type(LANES))
    address = _address(context, builder, signature.args[0], args[0], first)
    return builder.bitcast(address, _VECTOR.as_pointer())


def _spread(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _vector_of(
        builder, [context.cast(builder, args[0], signature.args[0], types.float32)] * LANES
    )


def _load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_row(context, builder, signature, args), align=4)


def _store(context: Any, builder: Any, signature: Any, args: Any) -> None:
    builder.store(args[2], _row(context, builder, signature, args), align=4)


def _gather(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    X, starts, j, origin, scale = args
    column = _address(context, builder, signature.args[0], X, j)
    values = []
    for lane in range(LANES):
        start = builder.load(_address(context, builder, signature.args[1], starts, j.type(lane)))
        values.append(builder.load(builder.gep(column, [start])))
    vector = _vector_of(builder, values)
    if signature.args[0].dtype == types.float32:
        vector = builder.fpext(vector, ir.VectorType(ir.DoubleType(), LANES))
    shifted = builder.fsub(vector, _vector_of(builder, [origin] * LANES))
    return builder.fptrunc(builder.fmul(shifted, _vector_of(builder, [scale] * LANES)), _VECTOR)


def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> None:
    address = builder.bitcast(
        _address(context, builder, signature.args[0], *args), cgutils.voidptr_t
    )
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INT(0), _INT(2), _INT(1)])  # To read, into L2, as data.


def _if_less(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", args[0], args[1]), args[2], args[3])


def _root(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f32")
    return builder.call(function, args)


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _lanes(number), _spread


@intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    """`table[row]`, for a float32 table with LANES columns."""
    return _lanes(table, types.intp), _load


@intrinsic
def store(_: Any, table: Any, row: Any, values: Any) -> Any:
    """`table[row] = values`."""
    return types.void(table, types.intp, values), _store


@intrinsic
def gather(_: Any, X: Any, starts: Any, j: Any, origin: Any, scale: Any) -> Any:
    """`(X.flat[starts + j] - origin) * scale`, rounded to float32 at the end."""
    return _lanes(X, starts, types.intp, origin, scale), _gather


@intrinsic
def prefetch(_: Any, X: Any, place: Any) -> Any:
    """Start to fetch `X.flat[place]` from memory, without waiting for it."""
    return types.void(X, types.intp), _prefetch


@intrinsic
def if_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`np.where(a < b, then, otherwise)`."""
    return _lanes(a, b, then, otherwise), _if_less


@intrinsic
def root(_: Any, values: Any) -> Any:
    """`np.sqrt(values)`."""
    return _lanes(values), _root


def _define(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _lanes if a == b == _lanes else None)
    lower_builtin(operation, _Lanes, _Lanes)(
        lambda context, builder, signature, args: getattr(builder, instruction)(
            *args,
            flags=["contract"],  # A product and a sum may be fused into one instruction.
        )
    )


for _operation, _instruction in [
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
]:
    _define(_operation, _instruction)
