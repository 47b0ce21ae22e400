import { type Domain, rows, spoil } from "./domain.ts";

const TITLES = ["The Long Night", "Up", "Se7en", "Amélie", "Mission: Possible", "Ocean's 11"];

/** Has titles that are numbers, lists, and people with no key. */
export const films: Domain = {
  name: "films",
  tables: (scale) => ({
    films: rows(300 * scale, (i, d) => ({
      filmId: i,
      title: i % 50 === 0 ? 1900 + i : `${d.pick(TITLES)} ${d.pick(["", "II", "Returns"])}`.trim(),
      imdb: `tt${String(i * 3571).padStart(7, "0")}`,
      certificate: d.pick(["U", "PG", "R", "PG", "12", "18"]),
      budget: d.int(1, 900) * 50_000,
      released: d.day(),
      genres: d.pick(["Drama", "Drama|Crime", "Comedy"]),
      poster: `https://images.example.org/${i}.jpg`,
    })),
    people: rows(200 * scale, (i, d) => ({ name: `${d.person()} ${"I".repeat(i % 3)}`.trim(), i })),
    roles: rows(
      200 * scale,
      (i, d) =>
        [0, 1, 2].slice(0, d.int(1, 3)).map((role) => ({ i, filmId: 1 + (i * 3 + role) % 300 })),
    ),
    ratings: rows(1500 * scale, (i, d) => ({
      userId: 1 + i % 150,
      filmId: 1 + (i * 7 + Math.floor(i / 300)) % 300,
      stars: d.pick([1, 2.5, 3, 4.5, 5]),
      at: d.day(),
    })),
  }),
  indexes: ["Film(filmId)", "Person(rank)", "User(userId)"],
  load: {
    films: `CREATE (n:Film) SET n = row, n.filmId = toInteger(row.filmId),
      n.budget = toInteger(row.budget), n.released = date(row.released),
      n.genres = split(row.genres, '|')`,
    people: "CREATE (:Person {name: row.name, rank: toInteger(row.i)})",
    roles: `MATCH (p:Person {rank: toInteger(row.i)}), (f:Film {filmId: toInteger(row.filmId)})
      CREATE (p)-[:ACTED_IN]->(f)`,
    ratings: `MATCH (f:Film {filmId: toInteger(row.filmId)}) MERGE (u:User {userId: row.userId})
      CREATE (u)-[:RATED {stars: toFloat(row.stars), at: date(row.at)}]->(f)`,
  },
  personal: [],
  damage({ films, roles, ratings }) {
    for (const film of films) {
      film.budget = `$${film.budget.toLocaleString("en-US")}`;
      film.released = String(film.released).split("-").reverse().join("/");
    }
    spoil(films, 0, 40, (row) => row.budget = "\\N");
    spoil(films, 1, 3, (row) => row.imdb = "4.5");
    spoil(films, 2, 2, (row) => row.released = "last spring");
    spoil(films, 3, 6, (row) => row.poster = "None");
    spoil(ratings, 0, 25, (row) => row.at = "");
    roles.push(...roles);
    return {
      films: `CREATE (n:Film) SET n = row, n.filmId = toInteger(row.filmId)
        WITH n WHERE n.filmId > 280 SET n.Certificate = n.certificate REMOVE n.certificate`,
      ratings: `MATCH (f:Film {filmId: toInteger(row.filmId)}) MERGE (u:User {userId: row.userId})
        CREATE (u)-[:RATED {stars: row.stars, at: date(row.at)}]->(f)`,
    };
  },
  get planted() {
    return [
      `duplicate_rels ACTED_IN ${2 * this.tables(1).roles.length}`,
      "odd_shape Film.imdb 3",
      "odd_shape Film.released 2",
      "placeholder Film.budget 40",
      "placeholder Film.poster 6",
      "number_as_text Film.budget 260",
      "number_as_text RATED.stars 1500",
      "date_as_text Film.released 300",
      "name_variants Film.Certificate 20",
      "missing RATED.at 25",
    ];
  },
  weak: { label: "Film", number: "budget", text: "title", type: "ACTED_IN" },
  guards: {
    key: "Film.key",
    repeats: "ACTED_IN.unique",
    number: "Film.budget.type",
    text: "Film.title.not_in",
  },
};
