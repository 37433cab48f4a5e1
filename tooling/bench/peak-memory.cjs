// Preloaded into a measured process, which hands its peak resident size in KiB to the parent.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
