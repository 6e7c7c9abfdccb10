def delivery(total):
    """The cost of delivery for an order with this total."""
    if total < 50:  # blank
        return 5  # blank
    return 0  # blank


def stock_label(count):
    """The label for a thing of which this many are left."""
    if count == 0:
        return "sold out"
    if count < 5:
        return "few left"
    return "in stock"


def gate_sign(day, hour):
    """What the sign on the gate says on this day, at this hour."""
    if day != "Monday" and hour >= 9 and hour <= 16:
        return "open"
    return "closed"


def ticket_price(day, age):
    """What a visitor of this age pays on this day."""
    if day == "Sunday" or age < 6:
        return 0
    if age < 18 or age >= 65:
        return 4
    return 9
