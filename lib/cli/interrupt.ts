/** A signal that fires on Ctrl-C or SIGTERM, so that work can end well. A second one ends it now. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let first = Infinity;
  const interrupt = (): void => {
    // Both a terminal and a wrapper such as npx deliver the same key press.
    if (Date.now() - first > 500) Deno.exit(130);
    first = Math.min(first, Date.now());
    controller.abort();
  };
  Deno.addSignalListener("SIGINT", interrupt);
  Deno.addSignalListener(Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM", interrupt);
  return controller.signal;
}
