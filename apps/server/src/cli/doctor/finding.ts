export interface Finding {
  check: 'settings' | 'database' | 'counters' | 'secret' | 'smtp' | 'proxy';
  /** A fault stops Gjallar or its mail. A warning is for production. */
  status: 'ok' | 'warning' | 'fault';
  message: string;
  cure?: string;
}
