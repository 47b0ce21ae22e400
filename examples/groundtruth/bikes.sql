CREATE TABLE stations (id INTEGER PRIMARY KEY, name TEXT, city TEXT, docks INTEGER);
INSERT INTO stations VALUES
  (1, 'Harbour', 'bergen', 20),
  (2, 'Fish Market', 'bergen', 16),
  (3, 'Opera', 'oslo', 30),
  (4, 'Botanic Garden', 'oslo', 0);

CREATE TABLE trips (id INTEGER, station_id INTEGER, started_at TEXT, minutes REAL, plan TEXT);
INSERT INTO trips VALUES
  (1, 1, '2025-05-01 08:02:00', 12, 'annual'),
  (2, 2, '2025-05-01 08:15:00', 9.5, 'annual'),
  (3, 3, '2025-05-01 09:40:00', 14, 'day'),
  (4, 3, '2025-05-01 11:05:00', 11, 'Day'),
  (5, 1, '2025-05-01 12:30:00', 1440, 'annual'),
  (6, 9, '2025-05-01 17:45:00', 13, 'annual');
