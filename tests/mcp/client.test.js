// The official TypeScript client drives the gopy-mcp that GOPY_MCP names, with the reference server of files behind it.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const filesystem = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));

function temporaryFolder(t) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "gopy-mcp-")));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function connect(t, parameters) {
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  await client.connect(new StdioClientTransport(parameters));
  t.after(() => client.close());
  const run = async (code, more = {}, options = {}) => {
    const result = await client.callTool({ name: "run_python", arguments: { code, ...more } }, undefined, options);
    return { text: result.content[0].text, isError: result.isError ?? false };
  };
  return { client, run, faults };
}

async function connectToFiles(t, ...args) {
  const folder = temporaryFolder(t);
  const servers = path.join(temporaryFolder(t), "servers.json");
  fs.writeFileSync(servers, JSON.stringify({ mcpServers: { "my-files": { command: process.execPath, args: [filesystem, folder] } } }));
  const connection = await connect(t, { command: process.env.GOPY_MCP, args: ["--servers", servers, ...args] });
  await connection.run(`folder = ${JSON.stringify(folder)}`);
  return { folder, ...connection };
}

test("one snippet makes a hundred calls and filters their results", async (t) => {
  const { folder, client, run, faults } = await connectToFiles(t);
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), ["run_python"]);
  assert.match(tools[0].description, /async def write_file\(path: str, content: str\) -> WriteFileResult:/);

  const result = await run(`
import asyncio
paths = [f"{folder}/{n}.txt" for n in range(50)]
await asyncio.gather(*[my_files.write_file(path=p, content=str(n * n)) for n, p in enumerate(paths)])
files = await asyncio.gather(*[my_files.read_text_file(p) for p in paths])
[f["content"] for f in files if f["content"].endswith("25")]`);
  assert.deepEqual(result, { text: "['25', '225', '625', '1225', '2025']", isError: false });
  assert.equal(fs.readFileSync(path.join(folder, "49.txt"), "utf8"), "2401");
  assert.deepEqual(faults, []);
});

test("failures are tool errors, and the session goes on until it is reset", async (t) => {
  const { folder, run } = await connectToFiles(t, "--tools", "my-files.read_*,my-files.write_file");
  for (const [code, want] of [
    ["await my_files.read_text_file(folder + '/absent')", /Traceback[^]*ToolError: .*ENOENT/],
    ["await my_files.write_file(folder + '/a', 'a')\nawait my_files.read_text_file(pth='a')", /Did you mean: 'path'/],
    ["await my_files.create_directory(folder + '/b')", /no attribute 'create_directory'/],
    ["open(folder + '/c', 'w')", /PermissionError|FileNotFoundError/],
  ]) {
    const result = await run(code);
    assert.equal(result.isError, true);
    assert.match(result.text, want);
  }
  assert.deepEqual(fs.readdirSync(folder), []);
  assert.equal((await run("'folder' in globals()")).text, "True");
  assert.equal((await run("'folder' in globals(), callable(my_files.write_file)", { reset: true })).text, "(False, True)");
});

test("cancelling a request stops the script", async (t) => {
  const { folder, run } = await connectToFiles(t, "--timeout", "none");
  const controller = new AbortController();
  const spinning = run("n = 1\nawait my_files.write_file(folder + '/begun', '')\nwhile True: pass", {}, { signal: controller.signal });
  while (!fs.existsSync(path.join(folder, "begun"))) await sleep(5);
  controller.abort();
  await assert.rejects(spinning);
  assert.deepEqual(await run("n"), { text: "1", isError: false });
});

test("the configurations in the docs work as pasted", async (t) => {
  const pages = ["../../README.md", "../../docs/mcp.md"].map((page) => fs.readFileSync(new URL(page, import.meta.url), "utf8"));
  const entries = [...pages.join("").matchAll(/```json\n([^`]*"mcpServers"[^`]*)```/g)]
    .flatMap((block) => Object.values(JSON.parse(block[1]).mcpServers))
    .filter((entry) => entry.command === "gopy-mcp");
  assert.notEqual(entries.length, 0);
  for (const entry of entries) {
    const { run } = await connect(t, { ...entry, cwd: temporaryFolder(t), env: { PATH: path.dirname(process.env.GOPY_MCP) } });
    assert.deepEqual(await run("2 ** 100"), { text: "1267650600228229401496703205376", isError: false });
  }
});
