"""What define-record-type needs."""

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import Primitive, items, primitive
from shtml.interpreter.values import Procedure, Record, RecordType, Symbol, Value


@primitive("%make-record-type")
def make_record_type(name: Symbol, fields: Value) -> RecordType:
    return RecordType(name.name, [field.name for field in items("define-record-type", fields)])


def _index(kind: RecordType, field: Symbol) -> int:
    if field.name not in kind.fields:
        raise SchemeError(f"{kind.name} has no field {field.name}", "syntax")
    return kind.fields.index(field.name)


def _checked(caller: Symbol, kind: RecordType, value: Value) -> Record:
    if isinstance(value, Record) and value.type is kind:
        return value
    raise wrong_type(caller.name, f"a record of the type {kind.name.strip('<>')}", value)


@primitive("%record-constructor")
def constructor(kind: RecordType, name: Symbol, fields: Value) -> Primitive:
    indices = [_index(kind, field) for field in items("define-record-type", fields)]

    def construct(*arguments: Value) -> Record:
        values = [False] * len(kind.fields)
        for index, argument in zip(indices, arguments, strict=True):
            values[index] = argument
        return Record(kind, values)

    procedure = Primitive(name.name, construct)
    procedure.arities = range(len(indices), len(indices) + 1)
    if indices == list(range(len(kind.fields))):
        kind.constructor = procedure
    return procedure


@primitive("%record-predicate")
def predicate(kind: RecordType, name: Symbol) -> Primitive:
    return Primitive(name.name, lambda value: isinstance(value, Record) and value.type is kind)


@primitive("%record-accessor")
def accessor(kind: RecordType, name: Symbol, field: Symbol) -> Primitive:
    return _Accessor(kind, name, _index(kind, field))


class _Accessor(Primitive):
    def __init__(self, kind: RecordType, name: Symbol, index: int) -> None:
        super().__init__(name.name, lambda record: _checked(name, kind, record).values[index])
        self.index = index


@primitive("%record-with")
def record_with(record: Value, getter: Value, value: Value) -> Record:
    """A copy of a record, with a new value in the field that an accessor reads."""
    if not isinstance(getter, _Accessor):
        raise wrong_type("set-field", "a record's accessor", getter)
    getter.function(record)  # It checks the record's type.
    values = list(record.values)
    values[getter.index] = value
    return Record(record.type, values)


@primitive("%set-record-text!")
def set_record_text(kind: RecordType, text_of: Procedure) -> None:
    kind.text_of = text_of


@primitive("%record-modifier")
def modifier(kind: RecordType, name: Symbol, field: Symbol) -> Primitive:
    index = _index(kind, field)

    def modify(record: Value, value: Value) -> None:
        _checked(name, kind, record).values[index] = value

    return Modifier(name.name, modify, has_effect=True)


class Modifier(Primitive):
    """A procedure that sets a field of a record."""
