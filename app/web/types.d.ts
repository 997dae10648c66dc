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

interface ZonePart { winner: Side | null; text: string; squares: string[] }
/** `outcome` is empty if a table would have to be solved. A change of a rule has no `fen`. */
interface Supposition { change: string; outcome: string; matters: boolean; fen: string | null }

interface GameTerms { fen: string; side?: string; allowed?: number; objective?: string }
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

interface Drawing { squares: string[]; arrows: string[] }
interface Mistake { moves: Move[]; note: string }
interface NotedMove extends Move, Drawing { note: string; only: boolean; mistake: Mistake | null; slow?: Mistake }
interface Model extends Drawing { fen: string; side: Side; moves: NotedMove[]; limits: { text: string; fen: string }[] }
interface NamedPosition extends Model {
  name: string;
  title: string;
  material: string;
  claim: string;
  description: string;
  plan: string;
  fine_print: string[];
}
/** The page only hands the `objective` back. */
interface Drill { fen: string; side: Side; allowed: number; objective: object | null; squares: string[]; again: string[] }
interface Chapter extends Model { title: string; introduction: string; drills: Drill[] }
interface Course { material: string; title: string; introduction: string; pgn: string; chapters: Chapter[] }

interface Answers {
  position: Position & { notes: string[]; needs_solving: boolean; line: Move[] };
  move: Move;
  moves: Rating;
  explanation: Explanation;
  verdict: Explanation;
  depths: Depths;
  zone: ZonePart[];
  "what-if": Supposition[];
  theory: NamedPosition[];
  game: GameState;
  hint: Hint;
  "game-pgn": { pgn: string };
  course: Course;
  books: { own: string[]; shipped: string[] };
  book: { html: string };
}

/** What is undefined is left out of the address. */
type Query = Record<string, string | number | undefined>;
