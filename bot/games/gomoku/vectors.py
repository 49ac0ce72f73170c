"""SIMD vectors for compiled code: a fixed number of lanes that LLVM keeps in whatever registers the processor has.

Numba vectorises a loop only after checks that cost more than these short loops do. Nothing here checks bounds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from bot.games.native import Bits

Vector = Any
_INDEX = ir.IntType(32)
_FAST = ("reassoc", "contract", "nnan", "nsz")
_PARTIAL_SUMS = 4
"""A processor overlaps additions only if they do not wait for one another."""


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"vector({dtype} x {lanes})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.lanes))


def _operation(define: Callable[..., Any]) -> Callable[..., Any]:
    """`define` takes the arguments' types, and returns the signature and a function that emits the instructions."""
    return intrinsic(prefer_literal=True)(define)  # type: ignore[no-any-return]


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, lanes: int) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    first = builder.gep(data, [builder.mul(index, index.type(lanes))], inbounds=True)
    return builder.bitcast(first, ir.VectorType(context.get_value_type(kind.dtype), lanes).as_pointer())


def _spread(builder: Any, value: Any, lanes: int) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, lanes)(ir.Undefined), value, _INDEX(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INDEX, lanes)(None))


def _call(builder: Any, name: str, returns: Any, *args: Any) -> Any:
    """Call the LLVM intrinsic of that name for the type of the last argument."""
    vector = args[-1].type
    name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _converted(builder: Any, vector: Any, old: Any, new: ir.Type) -> Any:
    kind = ir.VectorType(new, vector.type.count)
    if isinstance(old, types.Float):
        return builder.fptosi(vector, kind)
    return builder.sext(vector, kind) if isinstance(new, ir.IntType) else builder.sitofp(vector, kind)


def _lane_by_lane(for_floats: Callable[..., Any], for_integers: Callable[..., Any]) -> Callable[..., Any]:
    """An operation on two vectors, or on a vector and a number that stands in every lane."""

    def define(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            other = args[1] if right == left else _spread(builder, args[1], left.lanes)
            return (for_floats if isinstance(left.dtype, types.Float) else for_integers)(builder, args[0], other)

        return left(left, left if right == left else left.dtype), emit

    return _operation(define)


def _comparison(operator: str) -> Callable[..., Any]:
    """Compares at most 64 lanes with another vector's or with a number, and gives a bit for each."""

    def define(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            other = args[1] if right == left else _spread(builder, args[1], left.lanes)
            compare = builder.icmp_signed if left.dtype.signed else builder.icmp_unsigned
            bits = builder.bitcast(compare(operator, args[0], other), ir.IntType(left.lanes))
            return builder.zext(bits, ir.IntType(64))

        return types.uint64(left, left if right == left else left.dtype), emit

    return _operation(define)


add = _lane_by_lane(lambda builder, *args: builder.fadd(*args, flags=_FAST), ir.IRBuilder.add)
subtract = _lane_by_lane(lambda builder, *args: builder.fsub(*args, flags=_FAST), ir.IRBuilder.sub)
multiply = _lane_by_lane(lambda builder, *args: builder.fmul(*args, flags=_FAST), ir.IRBuilder.mul)
maximum = _lane_by_lane(
    lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right),
    lambda builder, left, right: builder.select(builder.icmp_signed(">", left, right), left, right),
)
at_least: Callable[[Vector, Any], Bits] = _comparison(">=")
differ: Callable[[Vector, Any], Bits] = _comparison("!=")


@_operation
def load(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Vector number `index` of a contiguous array that is cut into vectors of so many `lanes`, a constant."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args[0], args[1], lanes.literal_value), align=1)

    return _VectorType(array.dtype, lanes.literal_value)(array, types.int64, lanes), emit


@_operation
def store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1], vector.lanes), align=1)

    return types.void(array, types.int64, _VectorType(array.dtype, vector.lanes)), emit


@_operation
def convert(typing: Any, vector: Any, dtype: Any) -> Any:
    """Signed integers to wider ones or to floats, or floats to integers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _converted(builder, args[0], vector.dtype, context.get_value_type(dtype.instance_type))

    return _VectorType(dtype.instance_type, vector.lanes)(vector, dtype), emit


@_operation
def saturated_sum(typing: Any, left: Any, right: Any) -> Any:
    """Adds unsigned lanes, stopping at the largest value that they hold."""
    return left(left, left), lambda context, builder, _, args: _call(builder, "uadd.sat", args[0].type, *args)


@_operation
def square_root(typing: Any, vector: Any) -> Any:
    return vector(vector), lambda context, builder, _, args: _call(builder, "sqrt", args[0].type, *args)


@_operation
def only(typing: Any, vector: Any, bits: Any) -> Any:
    """Clears each of 64 lanes whose bit is not set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.bitcast(args[1], ir.VectorType(ir.IntType(1), 64)), args[0], args[0].type(None))

    return vector(vector, types.uint64), emit


@_operation
def where_positive(typing: Any, vector: Any, test: Any) -> Any:
    """Clears each lane of floats where `test` is not above zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[1], zeros), args[0], zeros)

    return vector(vector, vector), emit


@_operation
def dot(typing: Any, left: Any, right: Any) -> Any:
    """The sum of the lanes' products. Integers are multiplied and added in 32 bits."""
    floats = isinstance(left.dtype, types.Float)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if floats:
            lane = args[0].type.element
            total = _call(builder, "vector.reduce.fadd", lane, lane(0), builder.fmul(*args))
            total.fastmath.add("reassoc")
            return total
        products = builder.mul(*(_converted(builder, arg, left.dtype, _INDEX) for arg in args))
        return _call(builder, "vector.reduce.add", _INDEX, products)

    return (left.dtype if floats else types.int32)(left, left), emit


@_operation
def transform(typing: Any, inputs: Any, matrix: Any, bias: Any) -> Any:
    """`inputs @ matrix + bias`, where `inputs` and `matrix` are arrays of floats in a record."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(inputs)(context, builder, args[0]).data
        sums = [args[2], *[args[2].type(None)] * (_PARTIAL_SUMS - 1)]
        for row in range(inputs.shape[0]):
            index = ir.IntType(64)(row)
            weights = builder.load(_address(context, builder, matrix, args[1], index, bias.lanes), align=1)
            value = _spread(builder, builder.load(builder.gep(data, [index])), bias.lanes)
            sums.append(_call(builder, "fmuladd", value.type, weights, value, sums.pop(0)))
        total = sums.pop()
        for partial in sums:
            total = builder.fadd(total, partial)
        return total

    return bias(inputs, matrix, bias), emit
