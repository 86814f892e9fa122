// `node bench/stills-accuracy.mjs [check prefix]` is `node bench/accuracy.mjs stills --check <prefix>`.
process.argv.splice(2, 1, "stills", "--check", process.argv[2] ?? "");
await import("./accuracy.mjs");
