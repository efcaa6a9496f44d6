import clsx from "clsx";
import * as lucide from "lucide";
import { type ComponentProps, type ComponentType, createElement, type ReactElement } from "react";

export type IconComponent = ComponentType<ComponentProps<"svg">>;

/** Plain paths become one. Each starts from the origin again, as its first move may be relative. */
function toElements(shapes: lucide.IconNode): ReactElement[] {
  const paths = shapes.filter(([tag, { fill }]) => tag === "path" && !fill);
  const others = shapes.filter((shape) => !paths.includes(shape));
  const joined: lucide.IconNode =
    paths.length > 0 ? [["path", { d: paths.map(([, { d }]) => `M0 0${d}`).join("") }]] : [];
  return [...joined, ...others].map(([tag, attributes], key) => createElement(tag, { ...attributes, key }));
}

/** Lucide's own components set a dozen attributes and up to a dozen elements, which is much of a row's cost. */
function icon(shapes: lucide.IconNode): IconComponent {
  let elements: ReactElement[] | undefined;
  return ({ className, ...rest }) => {
    elements ??= toElements(shapes);
    return (
      <svg viewBox="0 0 24 24" aria-hidden="true" className={clsx("icon", className)} {...rest}>
        {elements}
      </svg>
    );
  };
}

export const HalfCircle = icon([...lucide.Circle, ["path", { d: "M12 7a5 5 0 0 1 0 10z", fill: "currentColor" }]]);
export const AlarmClock = icon(lucide.AlarmClock);
export const ArrowDownWideNarrow = icon(lucide.ArrowDownWideNarrow);
export const ArrowLeft = icon(lucide.ArrowLeft);
export const ArrowRightLeft = icon(lucide.ArrowRightLeft);
export const ArrowUp = icon(lucide.ArrowUp);
export const BadgeCheck = icon(lucide.BadgeCheck);
export const Bell = icon(lucide.Bell);
export const BellOff = icon(lucide.BellOff);
export const BookOpenText = icon(lucide.BookOpenText);
export const Bookmark = icon(lucide.Bookmark);
export const BookmarkPlus = icon(lucide.BookmarkPlus);
export const Bot = icon(lucide.Bot);
export const Bug = icon(lucide.Bug);
export const CalendarClock = icon(lucide.CalendarClock);
export const Check = icon(lucide.Check);
export const ChevronDown = icon(lucide.ChevronDown);
export const ChevronRight = icon(lucide.ChevronRight);
export const ChevronUp = icon(lucide.ChevronUp);
export const Circle = icon(lucide.Circle);
export const CircleAlert = icon(lucide.CircleAlert);
export const CircleCheck = icon(lucide.CircleCheck);
export const CircleDashed = icon(lucide.CircleDashed);
export const CircleHelp = icon(lucide.CircleHelp);
export const CircleOff = icon(lucide.CircleOff);
export const CircleSlash = icon(lucide.CircleSlash);
export const ClipboardCopy = icon(lucide.ClipboardCopy);
export const Code = icon(lucide.Code);
export const Columns2 = icon(lucide.Columns2);
export const Columns3 = icon(lucide.Columns3);
export const Copy = icon(lucide.Copy);
export const CornerDownRight = icon(lucide.CornerDownRight);
export const Crosshair = icon(lucide.Crosshair);
export const Diamond = icon(lucide.Diamond);
export const Dot = icon(lucide.Dot);
export const Ellipsis = icon(lucide.Ellipsis);
export const Eye = icon(lucide.Eye);
export const EyeOff = icon(lucide.EyeOff);
export const Feather = icon(lucide.Feather);
export const FileDiff = icon(lucide.FileDiff);
export const FileX = icon(lucide.FileX);
export const Flag = icon(lucide.Flag);
export const FlaskConical = icon(lucide.FlaskConical);
export const Focus = icon(lucide.Focus);
export const FolderOpen = icon(lucide.FolderOpen);
export const FolderPlus = icon(lucide.FolderPlus);
export const GitCommitHorizontal = icon(lucide.GitCommitHorizontal);
export const Hourglass = icon(lucide.Hourglass);
export const Inbox = icon(lucide.Inbox);
export const Info = icon(lucide.Info);
export const KeyRound = icon(lucide.KeyRound);
export const Keyboard = icon(lucide.Keyboard);
export const Layers = icon(lucide.Layers);
export const Lightbulb = icon(lucide.Lightbulb);
export const ListFilter = icon(lucide.ListFilter);
export const ListOrdered = icon(lucide.ListOrdered);
export const ListTodo = icon(lucide.ListTodo);
export const LoaderCircle = icon(lucide.LoaderCircle);
export const Maximize = icon(lucide.Maximize);
export const Menu = icon(lucide.Menu);
export const MessageSquare = icon(lucide.MessageSquare);
export const MessageSquareQuote = icon(lucide.MessageSquareQuote);
export const Minus = icon(lucide.Minus);
export const Monitor = icon(lucide.Monitor);
export const Moon = icon(lucide.Moon);
export const OctagonAlert = icon(lucide.OctagonAlert);
export const PanelRight = icon(lucide.PanelRight);
export const Pencil = icon(lucide.Pencil);
export const Pin = icon(lucide.Pin);
export const Play = icon(lucide.Play);
export const Plus = icon(lucide.Plus);
export const Radio = icon(lucide.Radio);
export const RotateCcw = icon(lucide.RotateCcw);
export const Rows2 = icon(lucide.Rows2);
export const Rows3 = icon(lucide.Rows3);
export const Scissors = icon(lucide.Scissors);
export const Search = icon(lucide.Search);
export const SearchX = icon(lucide.SearchX);
export const Signpost = icon(lucide.Signpost);
export const SlidersHorizontal = icon(lucide.SlidersHorizontal);
export const Sparkles = icon(lucide.Sparkles);
export const SquareCheck = icon(lucide.SquareCheck);
export const SquareKanban = icon(lucide.SquareKanban);
export const Sun = icon(lucide.Sun);
export const Tag = icon(lucide.Tag);
export const Target = icon(lucide.Target);
export const Timer = icon(lucide.Timer);
export const Trash2 = icon(lucide.Trash2);
export const TriangleAlert = icon(lucide.TriangleAlert);
export const Undo2 = icon(lucide.Undo2);
export const Unplug = icon(lucide.Unplug);
export const VolumeOff = icon(lucide.VolumeOff);
export const Waypoints = icon(lucide.Waypoints);
export const Wrench = icon(lucide.Wrench);
export const X = icon(lucide.X);
