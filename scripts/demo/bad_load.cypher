// A new export gives prices in cents. They are still numbers of at least 0, so no rule is broken.
MATCH (b:Book) WHERE b.price IS :: FLOAT SET b.price = b.price * 100;
