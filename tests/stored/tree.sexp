(*TOP*
  (@ (*URL* "http://shop.test/")
     (*ENCODING* "koi8-r")
     (*NAMESPACES* (a "urn:a" "p")))
  (*DECL* DOCTYPE html PUBLIC "p" "s")
  (*PI* go "now")
  (a:b (@ (|1 x| "é") (checked)) "\u001b\n\"\\" (*COMMENT* "c")))
