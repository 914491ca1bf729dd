export function paced(count: number, send: () => Promise<unknown>): Promise<void>;
