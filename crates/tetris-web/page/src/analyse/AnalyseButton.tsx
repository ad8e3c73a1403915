// Takes the position that another screen shows to Analyse.

import type { VNode } from "preact";
import type { Player } from "../agents.ts";
import type { Frame, Game } from "../engine/protocol.ts";
import { go } from "../link.ts";
import { Button } from "../parts/Button.tsx";
import { takeFrame } from "./question.ts";

interface Props {
  frame?: Frame;
  game?: Game;
  player?: Player;
}

export function AnalyseButton({ frame, game, player }: Props): VNode {
  const analyse = async (): Promise<void> => {
    if (frame) await takeFrame(frame, game, player);
    go("analyse");
  };
  return (
    <Button icon="search" disabled={!frame} onClick={analyse}>
      Analyse
    </Button>
  );
}
