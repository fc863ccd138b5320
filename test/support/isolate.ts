// A developer's own keys and endpoints must never reach a test, or a process that a test starts.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC_|STAGEFLAG_|DISCORD_TOKEN$|DISCORD_API_URL$)/.test(name)) delete process.env[name];
}
