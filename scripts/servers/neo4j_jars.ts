import { existsSync } from "node:fs";
import { join } from "node:path";
import { cachePath } from "../cache.ts";
import { run } from "../programs.ts";
import { javaHome } from "../setup/java.ts";
import { MAVEN } from "../setup/prerequisites.ts";
import { provide } from "../setup/provide.ts";

// Servers that start together share one download.
const downloads = new Map<string, Promise<void>>();

/** The folder with the jars of a Neo4j Community release, fetched from Maven Central once. */
export async function neo4jJars(version: string, java: string): Promise<string> {
  const jars = cachePath(`neo4j-${version}`);
  if (existsSync(jars)) return jars;
  if (!downloads.has(version)) downloads.set(version, download(version, java, jars));
  await downloads.get(version);
  return jars;
}

async function download(version: string, java: string, jars: string): Promise<void> {
  const maven = await provide(MAVEN);

  const size = "about 150 MB, and a copy in Maven's own cache";
  console.error(`Fetching Neo4j ${version} (${size}) from Maven Central into ${jars}`);
  await Deno.mkdir(cachePath(), { recursive: true });
  const cwd = await Deno.makeTempDir({ dir: cachePath() });
  try {
    await Deno.writeTextFile(join(cwd, "pom.xml"), pom(version));
    await run(maven, ["-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=jars"], {
      cwd,
      env: { JAVA_HOME: javaHome(java) },
    });
    // The folder appears whole or not at all, and another script may have got there first.
    await Deno.rename(join(cwd, "jars"), jars).catch((error) => {
      if (!existsSync(jars)) throw error;
    });
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

function pom(version: string): string {
  return `<project>
    <modelVersion>4.0.0</modelVersion>
    <groupId>graphcheck</groupId><artifactId>server</artifactId><version>1</version>
    <dependencies><dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${version}</version>
    </dependency></dependencies>
  </project>`;
}
