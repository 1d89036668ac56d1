// A lesson as an assignment: its text and figures become pages to read, between its own questions.
import type { Language } from "../bindings";
import { type Assignment, newAssignment } from "../homework/common/assignment";
import { FIGURES, expanded } from "./figures";
import type { Question } from "../homework/common/assignment";
import type { Block, FigureName } from "./lesson";

function flattened(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => ("blocks" in block ? flattened(block.blocks) : block));
}

export function assignmentOf(name: string, blocks: Block[], language: Language): Assignment {
  const shown: FigureName[] = [];
  const indexOf = (figure: FigureName) =>
    shown.includes(figure) ? shown.indexOf(figure) : shown.push(figure) - 1;
  const questions: Question[] = [];
  // Whatever comes after a prediction may give its answer away.
  const follows = () => questions.findLast(({ type }) => type === "choice")?.id;
  let title = "";
  let unread: string[] = [];
  const addReading = (figure?: number) => {
    // The rest of the course is not there to be linked to.
    const text = unread
      .join("\n\n")
      .replace(/\[([^\]]*)\]\(page:.*?\)/g, "$1")
      .trim();
    if (text || figure !== undefined)
      questions.push({
        id: `page-${questions.length}`,
        type: "read",
        text,
        figure,
        points: 0,
        follows: follows(),
      });
    unread = [];
  };
  for (const block of flattened(blocks)) {
    if (block.is === "text") {
      unread.push(block.text.replace(/^## (.*)/, (_, heading: string) => ((title = heading), "")));
    } else if (block.is === "figure") {
      unread.push(block.caption);
      addReading(indexOf(block.name));
    } else if (block.is === "prediction" || block.is === "challenge") {
      addReading();
      questions.push({
        ...block.question,
        follows: follows(),
        figure: block.is === "challenge" ? indexOf(block.figure) : undefined,
      });
    }
  }
  addReading();
  const own = shown.map((figure) => expanded(FIGURES[figure], language));
  return { ...newAssignment(`lesson-${name}-${language}`, language), title, figures: own, questions };
}
