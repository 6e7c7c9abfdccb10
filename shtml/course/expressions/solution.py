from shtml import is_text


def evaluate(expr, x):
    """The value of an expression, when the leaf "x" stands for the number x."""
    if is_text(expr):
        return x if expr == "x" else int(expr)  # blank
    op, left, right = expr
    a = evaluate(left, x)  # blank
    b = evaluate(right, x)  # blank
    if op == "+":
        return a + b  # blank
    if op == "-":
        return a - b  # blank
    return a * b  # blank


def simplify(expr):
    """The expression with the rules applied everywhere."""
    if is_text(expr):
        return expr  # blank
    op, left, right = expr
    return apply_rules(op, simplify(left), simplify(right))  # blank


def apply_rules(op, a, b):
    """The simplest form of one operation. Its operands, a and b, are already simplified."""
    if op == "*" and "0" in (a, b):  # blank
        return "0"
    if (op, a) in (("+", "0"), ("*", "1")):  # blank
        return b
    if (op, b) in (("+", "0"), ("-", "0"), ("*", "1")):  # blank
        return a
    return (op, a, b)
