// The answers of the page's own routes, which app/server/page_routes.cpp writes.

type Side = "white" | "black";
type Result = "win" | "draw" | "loss";

/** `fen` is the position after the move. */
interface Move { uci: string; san: string; number: number; side: Side; fen: string }
interface RatedMove extends Move { result: Result; depth: number; reason: string }

/** `material` is empty if there are too many men for a table. */
interface Position { fen: string; turn: Side; material: string; counter: string; mirrored: string; swapped: string; legal: Move[] }
/** `depth` is in `dtc`, for the chart. Those of the moves are `counted` as it says. */
interface Rating { text: string; winner: Side | null; depth: number; counted: string; waived: boolean; moves: RatedMove[] }

interface Sentence { depth: number; text: string; squares: string[]; arrows: string[]; runs_on: boolean }
interface Explanation { verdict: string | null; paragraphs: Sentence[][]; lines: { text: string; moves: Move[] }[] }

interface Depths { wins: number[]; phases: { from: number; to: number }[] }

interface GameTerms { fen: string; side?: string; target?: number; allowed?: number }
interface GameState {
  fen: string;
  side: Side;
  task: string;
  outlook: string;
  over: boolean;
  ending: string;
  on_course: boolean;
  played_moves: number;
  summary: string;
  moves: Move[];
  position: Position;
}
interface Hint { steps: string[]; uci: string }

interface NotedMove extends Move { note: string; only: boolean; mistake: { moves: Move[]; note: string } | null }
interface Drill { fen: string; side: Side; aim: string; target: number; allowed: number }
interface Chapter { title: string; introduction: string; fen: string; side: Side; moves: NotedMove[]; drills: Drill[] }
interface Course { material: string; title: string; introduction: string; pgn: string; chapters: Chapter[] }

interface Answers {
  position: Position & { notes: string[]; needs_solving: boolean };
  move: Move;
  moves: Rating;
  explanation: Explanation;
  verdict: Explanation;
  depths: Depths;
  game: GameState;
  hint: Hint;
  "game-pgn": { pgn: string };
  course: Course;
  books: { own: string[]; shipped: string[] };
  book: { html: string };
}

/** What is undefined is left out of the address. */
type Query = Record<string, string | number | undefined>;
