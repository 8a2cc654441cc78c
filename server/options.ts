import type { Endpoint } from '../agent/model/endpoint.js';
import type { Store } from '../store/schema.js';

export type ServeOptions = {
  host: string;
  /** 0 takes any that is free. */
  port: number;
  /** Further names by which the server is reached, such as a proxy's. */
  allowHosts?: string[];
  requireToken?: boolean;
  /** How many one submitter may make in any hour. */
  submissionsPerHour: number;
  /** Those that answer the arena's questions. Without them no model is ever called. */
  arenaModels?: Endpoint[];
  /** Something that whoever runs the server should know. */
  onNotice: (notice: string) => void;
};

/** What the routes work with. `closing` is aborted when the server stops. */
export type Services = ServeOptions & { store: Store; closing: AbortSignal };
