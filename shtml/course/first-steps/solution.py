def double(price):
    """Twice the price."""
    return 2 * price  # blank


def welcome(place):
    """A text that welcomes a visitor to the place."""
    return "Welcome to " + place + "!"  # blank


def money_left(money, price):
    """What is left of the money, after buying two things at this price."""
    return money - double(price)  # blank
