// $n nodes whose keys have ten words each. All words start and end alike, and no two are the same.
CREATE CONSTRAINT product_name FOR (p:Product) REQUIRE p.name IS UNIQUE;
UNWIND range(0, $n - 1) AS i
UNWIND range(0, 9) AS place
WITH i, split(toString(10000 + 10 * i + place), '') AS digits
WITH i, reduce(word = 'pre', digit IN digits | word + substring('bcdfghjklm', toInteger(digit), 1) + 'a') AS start
WITH i, collect(start + 'ing') AS words
CREATE (:Product {name: trim(reduce(name = '', word IN words | name + ' ' + word))});
