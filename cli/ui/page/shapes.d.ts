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
  extent: { total: number; before: number; last: string };
  edits: { since: string; events: Event[] };
  changed: string[];
  branches: string[];
  why: string;
  sessions: Session[];
  handoff: Handoff;
  brief: string;
  graph: Graph;
  approve: unknown;
  reject: unknown;
  update: string;
  judge: unknown;
  undo: unknown;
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
  change?: { suspect?: string; verdict?: string; retire?: string; in_file?: boolean };
  outdated?: Drift[];
}

export interface Drift {
  field: "type" | "summary" | "detail" | "reason" | "tags" | "refs";
  then: string;
  now: string;
  proposed: string;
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
  person?: string;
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
  branch?: string;
  started?: string;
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

export interface Session extends Hit {
  /** The first event of each quarter of an hour in which it worked. No time zone begins a day within one. */
  spells: { event: string; time: string }[];
}

export interface Claim {
  text: string;
  status: string;
  events: string[];
}

export interface Handoff {
  task: string;
  next_steps: string[];
  decisions: Claim[];
  errors: Claim[];
  open_questions: string[];
  done: string[];
  files: string[];
  inherited?: { field: string; text: string; session: string }[];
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
  headline?: string;
  time?: string;
  /** The time as it is shown, which the page adds. */
  when?: string;
}

export interface Graph {
  nodes: Node[];
  edges: { source: string; edge: string; target: string }[];
}
