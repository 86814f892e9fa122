import { connectEasel } from "./easel.js";

connectEasel();
