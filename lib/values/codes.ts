/**
 * Every code that a problem can have. Programs compare them, so a code keeps its meaning. A code
 * that is read from a stored result is a plain string, as another version may have written it.
 */
export type ErrorCode =
  | "baseline.ambiguous" // the baselines of several databases have that name
  | "baseline.current_invalid" // the pin cannot be read
  | "baseline.current_missing" // the pinned baseline is gone
  | "baseline.invalid" // the file is not a baseline
  | "baseline.missing" // too few baselines have been taken
  | "baseline.not_found" // there is no baseline at that path
  | "baseline.other_database" // the baseline describes another database
  | "baseline.write_failed" // a baseline or the pin cannot be stored
  | "changes.unavailable" // there are no two runs to compare
  | "checks.invalid" // `debug` found a suite that does not load
  | "cli.output_failed" // the output cannot be written
  | "cli.usage" // a wrong command, flag or argument
  | "csv.invalid" // a CSV file is malformed
  | "csv.unreadable" // a CSV file cannot be opened
  | "debug.internal_error" // a fault of ours, in `debug`
  | "diff.different_databases" // the two baselines describe different databases
  | "diff.partial_baseline" // one of the two baselines is incomplete
  | "engine.baseline_invalid" // a drift check's baseline cannot be read
  | "engine.baseline_missing" // a drift check has no baseline, or none with its target
  | "engine.baseline_partial_missing" // its baseline is incomplete, and lacks the target
  | "engine.duplicate_suite" // two suites have one name
  | "engine.internal_error" // a fault of ours, in one check
  | "engine.invalid_check" // a check that loads but cannot be run as it is written
  | "engine.nothing_examined" // a check that could not have failed
  | "engine.parameter_missing" // a `$name` has no value
  | "engine.result_limit_exceeded" // an assertion would hold too many rows in memory
  | "engine.same_as_too_large" // too many rows are waiting for their match
  | "engine.schema_reference_missing" // a check names a label, type or property that nothing has
  | "engine.target_inventory_unavailable" // Neo4j hides some of the graph from the account
  | "engine.timeout" // a query or a run took too long
  | "engine.unexpected" // a fault of ours, outside any check
  | "hcl.env_unset" // `env()` names a variable that is not set
  | "hcl.ignored" // a notice of a setting that has no effect
  | "hcl.invalid" // a block or an attribute is wrong
  | "hcl.limit_exceeded" // the file or an expression is too large
  | "hcl.rule_not_computable" // an expression cannot be evaluated on the rows
  | "hcl.syntax" // the text is not HCL
  | "hcl.unknown_connection" // no connection has that name
  | "hcl.unsupported_provider" // a connection to a kind of database that cannot be checked
  | "init.write_failed" // the starter files cannot be written
  | "mcp.artifact_write_failed" // a tool's run cannot be stored
  | "mcp.invalid_arguments" // a tool's arguments do not fit its schema
  | "mcp.invalid_run_id" // the text is not a run id
  | "mcp.results_not_found" // no run has that id
  | "mcp.results_unreadable" // the run's results cannot be read
  | "mcp.unknown_job" // no job that is still kept has that id
  | "mcp.unknown_tool" // no tool has that name
  | "neo4j.credential_not_read_only" // the account may write, and the user has not accepted that
  | "neo4j.credential_read_only_unverified" // whether the account may write cannot be told
  | "neo4j.interrupted" // the server broke off an answer, so the query could not be sent again
  | "neo4j.out_of_memory" // the query needs more memory than the server allows
  | "neo4j.read_guard_unavailable" // the server's plan does not show that the query only reads
  | "neo4j.unavailable" // the server stayed busy through every retry
  | "neo4j.unsupported_version" // the server is too old
  | "notify.address_invalid" // there is no address to tell, or its variable holds no URL
  | "notify.not_delivered" // an alert or a heartbeat was not accepted
  | "profile.invalid" // graphcheck.yml, profiles.yml or a variable is wrong
  | "profile.missing" // nothing says which database to check
  | "profile.not_found" // no profile has that name
  | "profile.password_missing" // the database needs a password, and none is given
  | "profile.uri_invalid" // a URI is malformed, or asks for what cannot be honoured
  | "project.missing" // there is no graphcheck.yml here or above
  | "redact.output_invalid" // the redacted copy cannot be written
  | "report.error" // no browser could be started for the report
  | "results.not_found" // there is no such stored run
  | "results.unreadable" // the file does not hold results
  | "run.ambiguous_check" // several checks have that name
  | "run.artifact_failed" // the run cannot be stored
  | "run.artifacts_locked" // another process keeps the folder of runs locked
  | "run.cannot_list" // a check has no offenders to list, or not all of them are known
  | "run.cannot_waive" // a check's offenders have no key, or are too many to record
  | "run.checks_missing" // the checks folder does not exist
  | "run.checks_unreadable" // the checks folder cannot be read
  | "run.configuration" // an option of the run is out of range
  | "run.draft_names_file" // a suite that is tried as text names a file
  | "run.interrupted" // the user or the calling program stopped the run
  | "run.invalid_id" // the text is not a run id
  | "run.invalid_selector" // the checks to run are chosen in a way that means nothing
  | "run.invalid_variable" // a `--var` cannot be read, or no suite has that variable
  | "run.nothing_to_try" // a suite that is tried has no check
  | "run.suite_invalid" // some suites do not load; the error lists their problems
  | "run.unknown_check" // no check has that name
  | "run.unknown_rule" // no rule has that name
  | "run.unknown_suite" // no suite has that name
  | "run.unknown_tag" // no check has that tag
  | "run.waiting_for_lock" // a notice that another process is storing its run
  | "run.waiver_file_invalid" // graphcheck.waivers cannot be read or written, or has a mistake
  | "run.waiver_unused" // a notice that graphcheck.waivers names a check that does not exist
  | "scan.nothing_to_draft" // the scan found nothing to write a check for
  | "scan.write_failed" // the drafted suite cannot be written
  | "suite.unreadable" // a suite's file cannot be read as text
  | "watch.already_running" // another process keeps the same state
  | "watch.cannot_listen" // the address is malformed, taken, or needs a token
  | "watch.no_result" // a watched check has no result yet, or is overdue
  | "watch.nothing_to_watch" // no check would be run
  | "watch.state_failed" // what has been alerted cannot be read or stored
  | `suite.${YamlFaultKind}`
  | `${Provider}.${DatabaseFailure}`
  | `${Provider}.schema_not_found` // the database has no such schema
  | `${Provider}.table_not_found`; // the database has no such table, label or type

/** The kinds of database that can be checked. */
export type Provider = "neo4j" | "postgres" | "mysql" | "sqlite" | "trino";

/** What a database or the link to it can answer in place of rows. */
export type DatabaseFailure =
  | "auth_failed" // the user or the password was not accepted
  | "data_hidden" // the server would hide some rows from the account
  | "database_not_found" // there is no such database, or the account may not use it
  | "permission_denied" // the account may not run the query
  | "query_failed" // the query is wrong, or does not suit the data
  | "tls_mismatch" // the link cannot be encrypted or verified as asked
  | "unreachable" // there is no link, or it was lost
  | "unreadable" // a database file cannot be read safely now
  | "write_rejected"; // the query does more than read

/** What can be wrong at one place in a YAML file. */
export type YamlFaultKind =
  | "ambiguous_value" // it could be read in two ways, as `no` or `010`
  | "contradiction" // no data could satisfy the check
  | "duplicate_id" // two checks have one id
  | "duplicate_key" // a map has a key twice
  | "folded_comment" // YAML joined a query's lines, so a comment hides what follows it
  | "invalid_value" // a value of the wrong type, or out of range
  | "missing_key" // a key that is needed is absent
  | "syntax" // the text is not YAML
  | "too_large" // the file is past a limit on size, depth or aliases
  | "unknown_check" // no rule has that name
  | "unknown_key" // a key that means nothing here
  | "unknown_metric" // no drift metric has that name
  | "unknown_variable" // no variable has that name
  | "unset_variable"; // a variable has no default, and is given no value
