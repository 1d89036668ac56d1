// How the page round a widget shows it. None of this is part of the work, so none of it is saved or shared.
import { type Look, PLAIN } from "../../style/look";

export class Staging {
  /** Plays the training once, when it is first seen. */
  autoplay = false;
  /** Stands for a usual list of `controls`. */
  compact = false;
  /** Shows the points, but not what the models make of them. */
  concealed = false;
  /** Grows to the height that the page gives the element. */
  fill = false;
  fullScreen = false;
  printing = false;
  look: Look = PLAIN;

  get fillsItsRoom(): boolean {
    return (this.fill || this.fullScreen) && !this.printing;
  }
}
