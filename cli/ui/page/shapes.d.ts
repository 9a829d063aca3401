// What the statements of ../queries.sql answer, as far as the page reads it.

export interface Answers {
  version: string;
  markdown: string;
  status: Status;
  sync: unknown;
  review: Review;
  note: Proposal & { path?: string; neighbours?: Neighbour[]; pending?: { id: string }[] };
  history: { timeline: Step[]; audit: Entry[] };
  search: { verdict: "strong" | "weak" | "none"; hits: Hit[] };
  list: { items: Hit[]; next_offset: number | null };
  assistants: string[];
  events: Event[];
  edits: Event[];
  sessions: Session[];
  handoff: Handoff;
  brief: string;
  graph: Graph;
  approve: { path?: string };
  reject: unknown;
  update: string;
  judge: unknown;
}

interface Origin {
  assistant?: string;
  session?: string;
  time: string;
}

export interface Status {
  root: string;
  notes: number;
  events: number;
  proposals: number;
  suspects: number;
  problems: string[];
  failures: { message: string }[] | null;
}

export interface Note extends Origin {
  id: string;
  type: string;
  summary: string;
  status: string;
  revision: number;
  detail?: string;
  reason?: string;
  archive_reason?: string;
  personal?: boolean;
  tags?: string[];
  refs?: { path: string }[];
  links?: { edge: string; to: string }[];
  events?: string[];
  stale?: { path: string; state: "changed" | "gone" }[];
}

/** A proposed note or, if it has `before`, a note as a proposed change would leave it. */
export interface Proposal extends Note {
  before?: Note;
  change?: { suspect?: string; verdict?: string };
}

export interface Suspect {
  id: string;
  newer: Note;
  older: Note;
}

export interface Review {
  suspects: Suspect[];
  proposals: Proposal[];
  stale: Note[];
  totals: Record<"suspects" | "proposals" | "stale", number>;
}

export interface Neighbour {
  id: string;
  edge: string;
  direction: "in" | "out";
  type: string;
  summary: string;
  status: string;
}

export interface Step {
  id: string;
  summary: string;
  status: string;
  reason?: string;
  time: string;
}

export interface Entry extends Origin {
  seq: number;
  action: string;
  before: Note | null;
  after: Note | null;
}

export interface Hit extends Origin {
  id: string;
  source: "note" | "event";
  type: string;
  text: string;
  status?: string;
  path?: string;
  via?: string;
  stale?: unknown;
}

export interface Event extends Origin {
  id: string;
  kind: string;
  text?: string;
  output?: string;
  path?: string;
  exit?: number;
  status?: string;
}

export interface Session {
  id: string;
  assistant?: string;
  worktree?: string;
  updated: string;
  events: number;
  opening?: string;
}

export interface Claim {
  text: string;
  status: string;
  events: string[];
}

export interface Handoff {
  assistant?: string;
  time?: string;
  headline: string;
  task: string;
  status: string;
  next_steps: string[];
  decisions: Claim[];
  errors: Claim[];
  open_questions: string[];
  done: string[];
  files: string[];
}

export interface Node {
  id: string;
  type: string;
  label: string;
  depth: number;
  parent: string | null;
  status?: string;
  stale?: unknown;
  more?: boolean;
}

export interface Graph {
  nodes: Node[];
  edges: { source: string; edge: string; target: string }[];
}
