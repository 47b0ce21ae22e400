// A graph on which every example in docs/rules.md passes.
CREATE CONSTRAINT FOR (p:Product) REQUIRE p.sku IS UNIQUE;
CREATE (books:Category {name: 'Books'})<-[:SUBCATEGORY_OF]-(:Category {name: 'Poetry'})
CREATE (a:Product {sku: 'P-1', price: 9.5}), (b:Product {sku: 'P-2', price: 20.0})
CREATE (a)-[:IN]->(books), (b)-[:IN]->(books)
CREATE (:Category {name: 'Novels'})-[:SUBCATEGORY_OF]->(books)
WITH a, b UNWIND range(1, 18) AS i
CREATE (c:Customer {id: i, name: 'Customer ' + toString(i), email: toString(i) + '@example.com', country: 'DE'})
CREATE (c)-[:PLACED]->(o:Order {
  number: 'O-' + toString(i), customer_id: i, total: 29.5, status: 'shipped', placed_at: datetime() - duration('PT2H'),
  shipped_at: CASE WHEN i <> 17 THEN datetime() END
})
CREATE (o)-[:CONTAINS {quantity: 1}]->(a), (o)-[:CONTAINS {quantity: 1}]->(b);
UNWIND [['Ada Lovelace', 'London'], ['Marie Curie', 'Paris']] AS names
CREATE (:Document)-[:PART_OF]->(c:Chunk {embedding: [0.1, 0.2, 0.3]})
CREATE (c)-[:HAS_ENTITY]->(:__Entity__ {name: names[0], embedding: [0.4, 0.5]})-[:LIVED_IN]->(:__Entity__ {name: names[1], embedding: [0.6, 0.7]})<-[:HAS_ENTITY]-(c);
