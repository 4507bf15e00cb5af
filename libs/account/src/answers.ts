export interface Message {
  message: string;
}

export const SIGNED_IN: Message = { message: 'Login successful' };
