import { type Domain, rows, spoil } from "./domain.ts";

const hex = (i: number) => (i * 2654435761 % 2 ** 32).toString(16).padStart(8, "0");
const uuid = (i: number) => `${hex(i)}-0000-4000-8000-0000${hex(i + 1)}`;

/** Has personal data, a hierarchy, two labels on a node, and relationships that rightly repeat. */
export const clinic: Domain = {
  name: "clinic",
  tables: (scale) => ({
    doctors: rows(40 * scale, (i, d) => ({
      id: `D-${i}`,
      name: d.person(),
      specialty: d.pick(["Cardiology", "Oncology", "General practice"]),
      boss: i > 1 ? `D-${Math.ceil((i - 1) / 4)}` : "",
    })),
    patients: rows(400 * scale, (i, d) => ({
      id: `P-${i}`,
      name: d.person(),
      contact: `patient${i}@example.org`,
      date_of_birth: d.day(),
      zip: String(d.int(1000, 99999)).padStart(5, "0"),
      nationality: d.pick(["NA", "ZA", "NO", "BW"]),
      blood: d.pick(["A+", "A-", "O+", "AB+"]),
      weight_kg: d.int(400, 1200) / 10,
      allergy: d.random() < 0.3 ? d.pick(["Penicillin", "Latex", "Unknown"]) : "",
    })),
    visits: rows(900 * scale, (i, d) => ({
      uuid: uuid(i),
      patient: `P-${1 + i % 400}`,
      doctor: `D-${d.int(1, 40)}`,
      started: `${d.day()}T${d.int(10, 17)}:30:00Z`,
      minutes: d.int(5, 60),
      diagnosis: d.pick(["E11", "E11.9", "I10", "J45.20"]),
      note: `Seen today, feels ${d.pick(["better", "worse"])}. `.repeat(d.int(3, 20)),
    })),
    calls: rows(500 * scale, (_, d) => ({ from: `P-${d.int(1, 25)}`, to: `D-${d.int(1, 12)}` })),
  }),
  indexes: ["Doctor(id)", "Patient(id)"],
  load: {
    doctors: `CREATE (n:Doctor:Person {id: row.id, name: row.name, specialty: row.specialty})
      WITH n, row MATCH (boss:Doctor {id: row.boss}) CREATE (n)-[:REPORTS_TO]->(boss)`,
    patients: `CREATE (n:Patient) SET n = row, n.date_of_birth = date(row.date_of_birth),
      n.weight_kg = toFloat(row.weight_kg)`,
    visits: `MATCH (p:Patient {id: row.patient}), (d:Doctor {id: row.doctor})
      CREATE (p)-[:HAD]->(:Visit {uuid: row.uuid, started: datetime(row.started), note: row.note,
        minutes: toInteger(row.minutes), diagnosis: row.diagnosis})-[:WITH]->(d)`,
    calls: "MATCH (p:Patient {id: row.from}), (d:Doctor {id: row.to}) CREATE (p)-[:CALLED]->(d)",
  },
  personal: ["Patient.contact", "Patient.date_of_birth"],
  damage({ patients, visits }) {
    spoil(patients, 0, 7, (row) => row.weight_kg = "NaN");
    spoil(patients, 1, 4, (row) => row.contact = "ask at the desk");
    spoil(patients, 2, 9, (row) => row.zip = "");
    spoil(patients, 3, 3, (row) => row.name = ` ${row.name}`);
    spoil(patients, 4, 5, (row) => row.nationality = "za");
    spoil(patients, 5, 2, (row) => row.blood = "n/a");
    spoil(visits, 0, 8, (row) => row.minutes = `${row.minutes} min`);
    spoil(visits, 1, 3, (row) => row.uuid = visits[899].uuid);
    spoil(visits, 2, 12, (row) => row.diagnosis += "<");
    patients.push(
      ...rows(5, (i) => ({ ...patients[399], id: `P-${400 + i}`, contact: `x${i}@b.org` })),
    );
    return {
      visits: `MATCH (p:Patient {id: row.patient}), (d:Doctor {id: row.doctor})
        CREATE (p)-[:HAD]->(v:Visit {uuid: row.uuid, started: datetime(row.started), note: row.note,
          minutes: coalesce(toInteger(row.minutes), row.minutes),
          diagnosis: replace(row.diagnosis, '<', '')})
        FOREACH (_ IN CASE WHEN row.diagnosis ENDS WITH '<' THEN [1] END | CREATE (v)<-[:WITH]-(d))
        FOREACH (_ IN CASE WHEN NOT row.diagnosis ENDS WITH '<' THEN [1] END | CREATE (v)-[:WITH]->(d))`,
    };
  },
  planted: [
    "duplicates Visit.uuid 4",
    "reversed_rels WITH 12",
    "odd_shape Patient.contact 4",
    "mixed_types Visit.minutes 8",
    "placeholder Patient.weight_kg 7",
    "placeholder Patient.blood 2",
    "missing Patient.zip 9",
    "orphans Patient 5",
    "case_variants Patient.nationality 5",
    "whitespace Patient.name 3",
  ],
  weak: { label: "Patient", number: "weight_kg", text: "name", type: "HAD" },
  guards: {
    key: "Patient.key",
    repeats: "HAD.per_to",
    number: "Patient.weight_kg.type",
    text: "Patient.name.not_in",
  },
};
