"""Learning a recipe's selectors again, from the rows that it remembers.

The remembered rows serve as examples for `infer`. A repair must give back those that are still on
the page, and its values must fit the recorded profile. If the page allows two answers, or none,
there is no repair: a stage raises `InDoubt`, and the user gets a `RecipeError`.

Start with `evidence`, which has what the stages share, and with `procedure`, which runs them:

1. `rows` proposes the rows, from the remembered titles or links that `names` finds. If every
   product is new, `lists` finds the list whose rows are built as the old ones were. `extent` asks
   whether the rows are the whole list.
2. `fields` finds each field in those rows, or `examples` does if the user gave its value.
   `selectors` proposes selectors and tests them, with `badges` and `gaps`. `comparison` holds a
   result against the recorded field.
3. `next_link` finds the link to the next page.
4. `changes` describes what was changed.

Afterwards, `links` repairs the fields that are read from linked pages. Only it fetches anything.

Two modules serve several stages: `cells` finds a remembered value in the page, and `places`
recognises the place that a field had in its row.
"""
