export { Firewall, type FirewallReading } from './firewall/firewall.js';
export { type Policy, policySchema } from './firewall/policy.js';
export { listTools, type ServerOptions } from './scan/list-tools.js';
export { scanTools } from './scan/scan.js';
export { readTools, type Tool, type ToolList } from './scan/tool-list.js';
