"""Recipes: selectors that are kept with what they gave, and so can tell when a page changes.

To *record* a recipe is to read some pages, and to keep a few rows and a *profile*: what each
field's values looked like, and where their elements stood. To *run* it is to read pages in the
same way, and to refuse any that does not *fit* the profile. To *repair* it is to find the
remembered rows in a changed page, and to learn selectors for them.

Read the modules in this order:

1. `plan` has the data of a recipe, and `recipe` the public class that adds the methods.
2. `opener` turns a source into pages, and `runs` reads them, checking each one.
3. `readings` notes what is in a page, and `profile` sums up those notes.
4. `fit/` compares a page with a profile, and gives `problems`.
5. `repair/` learns the selectors again.

| The others | What they hold |
|---|---|
| `looks` | the *look* of a value: "$#" is that of "$19.50" |
| `elements`, `spots` | the element behind a value, and its *spot*: where it stands in its row |
| `lookalikes` | the elements that are built like rows, but that the selector did not match |
| `next_links`, `endings` | the link to the next page, and notices about how a chain ended |
| `file`, `secrets` | a recipe as TOML, with no passwords in it |
"""
