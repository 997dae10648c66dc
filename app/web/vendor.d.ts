// As much of cm-chessboard as the page uses.

interface MarkerType { class: string; slice: string }
interface MoveInput { type: string; squareFrom: string; squareTo: string | null; reason?: string }

declare module "*/Chessboard.js" {
  export class Chessboard {
    constructor(place: HTMLElement, settings: object);
    setPosition(fen: string, animated?: boolean): Promise<void>;
    getPosition(): string;
    setPiece(square: string, piece: string | null): Promise<void>;
    getPiece(square: string): string | null;
    setOrientation(color: "w" | "b"): Promise<void>;
    enableMoveInput(handler: (input: MoveInput) => boolean): void;
    addMarker(type: MarkerType, square: string): void;
    removeMarkers(type?: MarkerType): void;
    addLegalMovesMarkers(moves: { to: string }[]): void;
    removeLegalMovesMarkers(): void;
    addArrow(type: { class: string }, from: string, to: string): void;
    removeArrows(): void;
    getExtension<Kind>(kind: new () => Kind): Kind;
    isPromotionDialogShown(): boolean;
    showPromotionDialog(square: string, color: string, answer: (choice?: { piece?: string }) => void): void;
  }
}
declare module "*/Markers.js" { export class Markers {} }
declare module "*/Arrows.js" { export class Arrows {} }
declare module "*/PromotionDialog.js" { export class PromotionDialog { setDisplayState(state: "hidden"): void } }
