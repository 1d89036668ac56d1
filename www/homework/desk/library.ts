// Every assignment that the teacher has: the course's in all languages, and those that this browser keeps.
import { keepAssignment, forgetAssignment, ownAssignments } from "../common/library";
import { isEqual } from "../../widget/state/compare";
import type { Assignment } from "../common/assignment";

export class Library {
  /** Newest first. Where the browser stores nothing, they last for as long as the page is open. */
  own: Assignment[] = [];
  /** What was last deleted or replaced by a file, and can be brought back. */
  lost?: Assignment;

  constructor(readonly course: Assignment[]) {}

  /** A stored copy wins over the course's, which may have changed since it was handed out. */
  find(id: string): Assignment | undefined {
    return [...this.own, ...this.course].find((each) => each.id === id);
  }

  original({ id }: Assignment): Assignment | undefined {
    return this.course.find((each) => each.id === id);
  }

  async refresh(): Promise<void> {
    this.own = await ownAssignments().catch(() => this.own);
  }

  /** Takes in one that comes from elsewhere, if it is the newest. Gives the key of what the teacher must be told. */
  async adopt(assignment: Assignment): Promise<"file.newer" | "file.older" | "file.otherPage" | undefined> {
    await this.refresh();
    const own = this.own.find(({ id }) => id === assignment.id);
    if (own && own.revision > assignment.revision) return "file.older";
    if (own?.revision === assignment.revision) return isEqual(own, assignment) ? undefined : "file.otherPage";
    await this.keep(assignment);
    this.lost = own;
    return own && "file.newer";
  }

  async keep(assignment: Assignment): Promise<void> {
    this.own = [assignment, ...this.own.filter(({ id }) => id !== assignment.id)];
    this.lost = undefined;
    await keepAssignment(assignment).catch(() => {});
  }

  async remove(assignment: Assignment): Promise<void> {
    await forgetAssignment(assignment).catch(() => {});
    this.own = this.own.filter(({ id }) => id !== assignment.id);
    this.lost = assignment;
  }
}
