from shtml import car, cdr, cons, css, is_null, is_text, load, text


def evaluate(expr, env):
    """Given. The value of an expression in an environment. It is always a list of nodes."""
    if is_text(expr):
        return [expr]
    if car(expr) == "get":
        return lookup(expr[1], env)
    if car(expr) == "if":
        return evaluate_if(expr[1], expr[2], expr[3], env)
    if car(expr) == "for":
        return evaluate_for(expr[1], expr[2], expr[3], env)
    if car(expr) == "find":
        return [found for node in evaluate(expr[2], env) for found in css(expr[1], node)]
    if car(expr) == "text":
        return [text(node) for node in evaluate(expr[1], env)]
    return evaluate_element(expr, env)


def extend(name, value, env):
    """Given. A new environment, in which the name has this value."""
    return env | {name: value}


def render(program, url):
    """Given. The value of a program, when the variable "page" holds the page at this URL."""
    return evaluate(program, {"page": [load(url)]})


def lookup(name, env):
    """The value of a variable, or the empty list if the environment does not have it."""
    return env.get(name, [])  # blank


def evaluate_each(exprs, env):
    """The values of a run of expressions, joined into one list."""
    return [node for expr in exprs for node in evaluate(expr, env)]  # blank


def evaluate_element(expr, env):
    """A list of one element. It has the expression's name, and then the values of its parts."""
    return [cons(car(expr), evaluate_each(cdr(expr), env))]  # blank


def evaluate_if(test, yes, no, env):
    """The value of `no` if the value of `test` is empty, and else the value of `yes`."""
    if is_null(evaluate(test, env)):  # blank
        return evaluate(no, env)  # blank
    return evaluate(yes, env)  # blank


def evaluate_for(name, source, body, env):
    """The values of the body, joined: one for each node in the value of `source`."""
    # blank
    return [
        made for node in evaluate(source, env) for made in evaluate(body, extend(name, [node], env))
    ]


def price_list():
    """A program in Sprig, which lists the products on a page."""
    products = ("find", ".product", ("get", "page"))
    name = ("text", ("find", ".name", ("get", "item")))
    price = ("text", ("find", ".price", ("get", "item")))
    heading = ("text", ("find", "h1", ("get", "page")))
    listed = ("ul", ("for", "item", products, ("li", name, ": ", price)))
    return ("if", products, listed, ("p", "Nothing for sale in ", heading))
