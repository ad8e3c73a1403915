// Why an agent makes a move.

import type { ComponentChildren, VNode } from "preact";
import type { Candidate, ContourState, Reasons, Term } from "../engine/protocol.ts";
import { counted, rounded } from "../figures.ts";

const MOST_TERMS = 14;

function Bar({ share, kind }: { share: number; kind: string }): VNode {
  return (
    <td class="bar" aria-hidden="true">
      <i class={kind} style={{ width: `${100 * (share || 0)}%` }} />
    </td>
  );
}

function Table({ heads, children }: { heads: string[]; children: ComponentChildren }): VNode {
  return (
    <table class="reasons">
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

function Sum({ name, value }: { name: string; value: number | null }): VNode {
  return (
    <tr class="total">
      <td colSpan={2}>{name}</td>
      <td>{rounded(value)}</td>
      <td />
    </tr>
  );
}

interface TermsProps {
  terms: Term[];
  /** Whether the agent also rates the moves that could follow, which `terms` leave out. */
  looksAhead: boolean;
  candidate?: Candidate;
}

function Terms({ terms, looksAhead, candidate }: TermsProps): VNode {
  const bySize = terms.toSorted((one, other) => Math.abs(other.adds) - Math.abs(one.adds));
  const shown = terms.length > MOST_TERMS ? bySize.slice(0, MOST_TERMS) : terms;
  const largest = Math.abs(bySize[0]?.adds ?? 0);
  const sum = terms.reduce((total, { adds }) => total + adds, 0);
  const sumName = looksAhead ? "this move alone" : "score";
  const row = ({ name, value, adds }: Term): VNode => (
    <tr key={name}>
      <td>{name}</td>
      <td>{rounded(value)}</td>
      <td>{rounded(adds)}</td>
      <Bar share={Math.abs(adds) / largest} kind={adds < 0 ? "bad" : "good"} />
    </tr>
  );
  return (
    <>
      <Table heads={["feature", "value", "adds"]}>
        {shown.map(row)}
        <Sum
          name={shown === terms ? sumName : `${sumName}, of all ${terms.length} features`}
          value={sum}
        />
        {looksAhead && candidate && <Sum name="score, looking ahead" value={candidate.score} />}
      </Table>
      {looksAhead && (
        <p class="help">
          It also tries the pieces that it sees coming, and chooses by the best line that begins
          with each move. So the move that it plays need not be the best one alone.
        </p>
      )}
    </>
  );
}

function States({ states }: { states: ContourState[] }): VNode {
  const width = Math.max(...states.map(({ end }) => end));
  return (
    <Table heads={["contour", "columns"]}>
      {states.map(({ name, start: first, end, isCulled, holdsPiece }, place) => (
        <tr key={place} class={holdsPiece ? "total" : ""}>
          <td>
            {name} {isCulled ? "culled" : holdsPiece && "holds it"}
          </td>
          <td>
            {first + 1}–{end}
          </td>
          <td class="bar" aria-hidden="true">
            <i
              style={{
                marginLeft: `${(100 * first) / width}%`,
                width: `${(100 * (end - first)) / width}%`,
              }}
            />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Keys({ keys, hidden }: Extract<Reasons, { kind: "keys" }>): VNode {
  const outputs = keys.map(({ output }) => output).filter((output) => output !== null);
  const [least, most] = [Math.min(...outputs), Math.max(...outputs)];
  const pressed = keys.findIndex(({ output }) => output === most);
  return (
    <>
      {hidden.map((units, layer) => (
        <figure key={layer} class="layer">
          <figcaption class="help">
            Hidden layer {layer + 1}: {units.filter(Boolean).length} of {units.length} units are
            active
          </figcaption>
          <div>
            {units.map((unit, place) => (
              <i
                key={place}
                title={rounded(unit)}
                style={{ "--share": `${(100 * unit) / Math.max(...units) || 0}%` }}
              />
            ))}
          </div>
        </figure>
      ))}
      <Table heads={["key", "output"]}>
        {keys.map(({ key, output }, place) => (
          <tr key={key} class={place === pressed ? "total" : ""}>
            <td>{place === pressed ? `${key}, pressed` : key}</td>
            <td>{rounded(output)}</td>
            <Bar
              share={output === null ? 0 : (output - least + 0.1) / (most - least + 0.1)}
              kind={place === pressed ? "good" : ""}
            />
          </tr>
        ))}
      </Table>
    </>
  );
}

interface Props {
  reasons: Reasons;
  /** Whether it is shown any pieces ahead. */
  hasPreview: boolean;
  /** The move that the reasons are for, where all moves have been rated. */
  candidate?: Candidate;
}

export function Why({ reasons, hasPreview, candidate }: Props): VNode {
  switch (reasons.kind) {
    case "terms":
      return (
        <>
          {reasons.plan.length > 0 && (
            <ol class="plan" aria-label="Plan">
              {reasons.plan.slice(0, 8).map((step, place) => (
                <li key={place}>{step}</li>
              ))}
            </ol>
          )}
          {reasons.terms.length > 0 && (
            <Terms
              terms={reasons.terms}
              looksAhead={hasPreview && !reasons.plan.length}
              candidate={candidate}
            />
          )}
        </>
      );
    case "states":
      return <States states={reasons.states} />;
    case "keys":
      return <Keys {...reasons} />;
    case "ranking":
      return (
        <Table heads={["safest moves", "score"]}>
          {reasons.moves.map(({ turns, x, score }, place) => (
            <tr key={place}>
              <td>
                column {x + 1}, {counted(turns, "turn")}
              </td>
              <td>{rounded(score)}</td>
              {/* Scores are logarithms, so this is the best move's risk over this one's. */}
              <Bar share={Math.exp(score - (reasons.moves[0]?.score ?? 0))} kind="good" />
            </tr>
          ))}
        </Table>
      );
    case "doomed":
      return <p>No safe place is left.</p>;
    case "chance":
      return <p>It moves by chance.</p>;
    case "untold":
      return <p>It does not tell its reasons.</p>;
  }
}
