import { type ReactNode, useRef } from 'react';
import { Button } from './button.js';

interface FileButtonProps {
  accept: string;
  onChoose: (file: File) => void;
  children: string;
}

export function FileButton({ accept, onChoose, children }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" onClick={() => picker.current?.click()}>
        {children}
      </Button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onChoose(file);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </>
  );
}
