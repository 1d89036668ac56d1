// The script that needs no other file. It also shows assignments and the teachers' desk.
import "./neuron-lab";
import { defineHomeworkElements } from "./homework/loader";

defineHomeworkElements();
