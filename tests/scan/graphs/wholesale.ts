import { type Domain, rows, spoil, UNQUOTED } from "./domain.ts";

const PLACES = [
  ["Berlin", "12209", "Germany"],
  ["London", "WA1 1DP", "UK"],
  ["México D.F.", "05021", "Mexico"],
  ["São Paulo", "05432-043", "Brazil"],
  ["Luleå", "S-958 22", "Sweden"],
  ["Portland", "97219", "USA"],
  ["Lyon", "69004", "France"],
];

/** Has more orders than a sample holds, so that rare defects must be found by the full pass. */
export const wholesale: Domain = {
  name: "wholesale",
  tables: (scale) => ({
    customers: rows(120 * scale, (i, d) => ({
      customerID: `C${1000 + i}`,
      contactName: d.person(),
      phone: d.pick([`030-00743${i}`, `(171) 555-${1000 + i}`, `0921123${100 + i}`]),
      fax: d.random() < 0.6 ? `5550${1000 + i}` : "",
      city: d.pick(PLACES)[0],
    })),
    products: rows(60 * scale, (i, d) => ({
      productID: i,
      productName: `${d.pick(["Chai", "Tofu", "Côte de Blaye", "Sir Rodney's Scones"])} ${i}`,
      unitPrice: d.int(250, 26000) / 100,
      size: d.pick(["S", "M", "L", "XL", "S", "M", "L", "42"]),
    })),
    orders: rows(3000 * scale, (i, d) => {
      const [city, code, country] = d.pick(PLACES);
      return {
        orderID: 10000 + i,
        customerID: `C${1001 + i % 120}`,
        orderDate: d.day(),
        freight: d.int(1, 90000) / 100,
        status: d.pick(["open", "paid", "shipped"]),
        discount: d.pick(["none", "trade", "seasonal"]),
        shipAddress: d.pick([
          `Obere Str. ${i}`,
          `${i} Hanover Sq.`,
          i % 2 ? "Garden House" : "Old Mill",
        ]),
        shipCity: city,
        shipPostalCode: code,
        shipCountry: country,
      };
    }),
    lines: rows(3000 * scale, (i, d) =>
      [0, 1, 2].slice(0, d.int(1, 3)).map((line) => ({
        orderID: 10000 + i,
        productID: 1 + (i + line * 7) % 60,
        quantity: d.int(1, 40),
      }))),
  }),
  indexes: ["Customer(customerID)", "Product(productID)", "Order(orderID)"],
  load: {
    customers: "CREATE (n:Customer) SET n = row",
    products: "CREATE (n:Product) SET n = row, n.unitPrice = toFloat(row.unitPrice)",
    orders: `CREATE (n:Order) SET n = row, n.freight = toFloat(row.freight),
      n.orderDate = date(row.orderDate)
      WITH n, row MATCH (c:Customer {customerID: row.customerID}) CREATE (c)-[:PLACED]->(n)`,
    lines: `MATCH (o:Order {orderID: row.orderID}), (p:Product {productID: row.productID})
      CREATE (o)-[:CONTAINS {quantity: toInteger(row.quantity)}]->(p)`,
  },
  personal: ["Customer.phone"],
  damage({ customers, orders, lines }) {
    spoil(orders, 0, 600, (row) => row.shipAddress = `${UNQUOTED}Rua do Paço,${row.orderID}`);
    spoil(orders, 1, 300, (row) => row.orderDate = "NULL");
    spoil(orders, 2, 1, (row) => row.status = "Shipped");
    spoil(orders, 3, 2, (row) => row.discount += " ");
    spoil(orders, 4, 6, (row) => row.customerID = "C9999");
    spoil(orders, 1502, 1, (row) => row.freight = "N/A");
    spoil(customers, 0, 30, (row) => row.fax = "NULL");
    spoil([...lines], 0, 11, (row) => lines.push(row));
    return {
      products: "CREATE (n:Product) SET n = row",
      orders: `CREATE (n:Order) SET n = row
        WITH n, row MATCH (c:Customer {customerID: row.customerID}) CREATE (c)-[:PLACED]->(n)`,
    };
  },
  planted: [
    "duplicate_rels CONTAINS 22",
    "odd_shape Order.shipCity 600",
    "placeholder Order.orderDate 300",
    "placeholder Order.freight 1",
    "placeholder Customer.fax 30",
    "number_as_text Order.freight 2999",
    "number_as_text Product.unitPrice 60",
    "date_as_text Order.orderDate 2700",
    "orphans Order 6",
    "case_variants Order.status 1",
    "whitespace Order.discount 2",
  ],
  weak: { label: "Order", number: "freight", text: "shipCity", type: "CONTAINS" },
  guards: {
    key: "Order.key",
    repeats: "CONTAINS.unique",
    number: "Order.freight.type",
    text: "Order.shipCity.not_in",
  },
};
