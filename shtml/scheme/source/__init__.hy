"Scheme source, as ordinary Python functions.

`reader` makes Hy's models of the text. `derived` rewrites most forms into a core of six, and
`compiler` rewrites those into Hy. The result calls on `runtime`, and sees the names in `library`."
