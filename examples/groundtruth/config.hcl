connection "sqlite" "bikes" { dsn = "sqlite:bikes.db" }

defaults {
  on      = connection.sqlite.bikes
  timeout = "10s"
}

check "trips_were_loaded" {
  query = "select count(*) as n from trips"
  fail  = row.n == 0
}

check "stations_have_docks" {
  for_each = ["bergen", "oslo"]
  query    = "select id, name from stations where docks < 1 and city = '${each.value}'"
  warn {
    when   = rows.count > 0
    sample = 5
  }
}

check "trips_start_at_a_station" {
  query = <<-SQL
    select id, station_id from trips
    where station_id not in (select id from stations)
  SQL
  fail {
    when   = rows.count > 0
    sample = 5
  }
}

check "trips_are_well_formed" {
  query = "select id, started_at, minutes, plan from trips"
  validate {
    column "id" {
      not_null = true
      unique   = true
    }
    column "started_at" { type = "timestamp" }
    column "minutes" { outliers = "iqr" }
    column "plan" { allowed = ["annual", "day"] }
  }
}
