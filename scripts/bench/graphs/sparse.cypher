// $n nodes of one label, each with eight properties that no other has.
UNWIND range(0, $n - 1) AS i
CREATE (r:Record {id: i})
WITH i, r
UNWIND range(0, 7) AS place
SET r['field_' + toString(8 * i + place)] = 'value ' + toString(place);
