import { Anchor, Content, Portal, Root } from "@radix-ui/react-popover";
import { OptionList, type OptionListProps } from "./option-list.tsx";

export interface OptionPopoverProps extends OptionListProps {
  anchor: HTMLElement;
  onClose: () => void;
}

export function OptionPopover({ anchor, onClose, ...list }: OptionPopoverProps) {
  return (
    <Root open onOpenChange={onClose}>
      <Anchor virtualRef={{ current: anchor }} />
      {/* Outside a modal dialog it would be inert. */}
      <Portal container={anchor.closest("dialog") ?? document.body}>
        <Content
          aria-label={list.label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onInteractOutside={(event) => {
            if (event.target instanceof Node && anchor.contains(event.target)) event.preventDefault();
          }}
          onCloseAutoFocus={() => document.activeElement === document.body && anchor.focus()}
          className="z-50 w-80 max-w-[calc(100vw-1rem)] rounded-lg border bg-raised shadow-overlay outline-none"
        >
          <OptionList {...list} />
        </Content>
      </Portal>
    </Root>
  );
}
