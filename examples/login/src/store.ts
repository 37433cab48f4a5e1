export interface User {
  id: string;
  email: string;
  password_hash: string;
  failed_attempts: number;
  locked_until: Date | null;
}

export interface Session {
  id: string;
  user_id: string;
  expires_at: Date;
}

export interface Store {
  users: User[];
  sessions: Session[];
}
