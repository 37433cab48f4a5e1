export const LIMIT = 1000;
export enum Plan { Free, Paid }
export type Line = { kind: 'item'; price: number; note?: string } | { kind: 'gift'; tags: [string, boolean] };
